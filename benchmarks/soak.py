"""The memory of the server and its workers, as shared pages divide it (PSS), over rounds of play and printing."""

from pathlib import Path
from uuid import uuid4

from characters.operations import ledger
from rules.systems import SYSTEMS

from .pages import one_round
from .serving import Browser, megabytes, session_of, site
from .tables import demo_table, url

STAGES, ROUNDS = 6, 15


def main() -> None:
    if not Path("/proc/self/smaps_rollup").exists():
        print("This needs Linux.")
        return
    tables, readings = [demo_table(system) for system in SYSTEMS.values()], []
    with site() as server:
        for _ in range(STAGES):
            for table in tables:
                assert table.veteran.owner
                ledger.award({table.veteran: 50}, actor=table.gm, token=uuid4())
                player, gm = (Browser(server, session_of(user)) for user in (table.veteran.owner, table.gm))
                requests = sum(len(list(one_round(table, player, gm, number))) for number in range(ROUNDS))
                assert player.get(url("pdf", table.veteran)).body.startswith(b"%PDF")
            readings.append(megabytes(server))
    print(f"MB after each {requests * len(tables)} requests and {len(tables)} PDFs (target: under 400, and flat):")
    print(*(f"{each:.0f}" for each in readings))
