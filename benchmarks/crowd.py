"""200 live pages at 40 tables, each with a roll every second. The clients share the machine with the server."""

import html
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from statistics import quantiles
from urllib.parse import urlencode
from uuid import uuid4

from campaigns.operations.lifecycle import create_campaign
from characters.loading import evaluate
from rollbook.models import User
from rules.systems import SYSTEMS

from .serving import Browser, Server, session_of, site
from .tables import demo_table, seat_a_twin, url

TABLES, PLAYERS, SECONDS, POLL = 40, 4, 20, 0.7


def keep_live(server: Server, session: str, path: str, over: threading.Event) -> int:
    """As static/js/live.js does. Counts the times that the page was fetched."""
    browser, note, fetches = Browser(server, session, Live="catching-up"), "", 0
    while not over.wait(POLL):
        if not note or browser.get(note).status != 204:
            note, fetches = html.unescape(re.findall('data-watch="([^"]+)"', browser.get(path).text)[0]), fetches + 1
    return fetches


def keep_rolling(server: Server, rollers: list[tuple[str, str]], over: threading.Event) -> int:
    browsers, rolls = cycle([(Browser(server, session), check) for session, check in rollers]), 0
    due = time.monotonic()
    while not over.wait(max(0, due - time.monotonic())):
        browser, check = next(browsers)
        browser.get(browser.post(check, {"token": uuid4()}).headers["location"])
        due, rolls = due + 1, rolls + 1
    return rolls


def p95(browser: Browser, path: str) -> float:
    times: list[float] = []
    end = time.monotonic() + SECONDS
    while time.monotonic() < end or len(times) < 20:
        times.append(browser.get(path).milliseconds)
        time.sleep(0.05)
    return quantiles(times, n=20)[-1]


def main() -> None:
    demos = [demo_table(system) for system in SYSTEMS.values()]
    pages, rollers = [], []
    for number, demo in zip(range(TABLES), cycle(demos)):
        gm, model = User.objects.create_user(f"gm-{number}"), evaluate(demo.veteran)
        campaign = create_campaign(gm, f"Table {number}", model.system, options=demo.campaign.ruleset.options)
        query = urlencode({"key": model.system.play.checks(model.status)[0].key})
        users = [User.objects.create_user(f"player-{number}-{seat}") for seat in range(PLAYERS)]
        party = [(session_of(user), seat_a_twin(campaign, demo.veteran, user)) for user in users]
        pages += [(session_of(gm), url("table", campaign)), *((key, url("sheet", each)) for key, each in party)]
        rollers.append([(key, f"{url('check', each)}?{query}") for key, each in party])
    with site() as server:
        for session, path in pages:
            Browser(server, session).get(path)
        bystander = partial(p95, Browser(server, session_of(demos[0].gm)), url("sessions", demos[0].campaign))
        idle = bystander()
        print(f"Another page's p95 with nobody else there: {idle:.0f} ms")
        for rolling in ([], rollers[: TABLES // 10], rollers):
            clients: list[Callable[[threading.Event], int]] = [partial(keep_live, server, *each) for each in pages]
            clients += [partial(keep_rolling, server, each) for each in rolling]
            over, started = threading.Event(), time.monotonic()
            with ThreadPoolExecutor(len(clients)) as pool:
                counts = []
                try:
                    for client in clients:
                        counts.append(pool.submit(client, over))
                        time.sleep(1 / len(clients))
                    time.sleep(3)
                    busy = bystander()
                finally:
                    over.set()
            rate = sum(each.result() for each in counts[len(pages) :]) / (time.monotonic() - started)
            fetches = sum(each.result() for each in counts[: len(pages)]) - len(pages)
            print(
                f"{len(pages)} live pages, {len(rolling):2} tables rolling: {busy / idle:5.1f} x idle (target: 3), "
                f"with {rate:.0f} rolls a second and {fetches} pages fetched again"
            )
