"""The Advance page with its previews, a plan, and a generated character."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time
from uuid import uuid4

from django.test import Client
from django.urls import reverse

from characters.advice import PREVIEWS
from characters.loading import EVALUATIONS, evaluate
from characters.operations import generation, ledger
from rollbook.models import User
from rules.engine.advice.generator import generate
from rules.engine.advice.planner import plan
from rules.engine.advice.previews import previews
from rules.engine.system import AnySystem
from rules.operations import create_ruleset
from rules.systems import SYSTEMS

RUNS, VETERAN_EXTRA, UNSPENT = 9, 150, 30


def best(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
    """Milliseconds of CPU time, which a busy machine disturbs least."""
    times = []
    for _ in range(RUNS):
        before()
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * min(times)


def main() -> None:

    def beginner(system: AnySystem) -> object:
        return next(generate(system, system.rules(), Random(1)))

    def forget() -> None:
        PREVIEWS.forget()
        EVALUATIONS.forget()

    user, client = User.objects.create_user("benchmark"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    columns = ("offers", "first view", "later views", "previews", "no shortcut", "plan", "generate")
    print(f"{'ms':8}", *(f"{title:>12}" for title in columns))
    for system in SYSTEMS.values():
        made = next(generate(system, system.rules(), Random(1), concept="fighter", extra=VETERAN_EXTRA))
        veteran = generation.build(made, create_ruleset(system), user, user, by_gm=True)
        ledger.award({veteran: UNSPENT}, actor=user, token=uuid4())
        now = evaluate(veteran)
        page = partial(client.get, reverse("characters:advance", args=[veteran.pk]))
        assert page().content.count(b'<li class="offer') == len(now.offers())
        plain = replace(system, advice=replace(system.advice, shortcut=lambda *given: None))
        open_ended = (each for each in now.offers() if 0 < each.rating < 4 and not each.blocked and not each.wording)
        targets = {each.key: each.rating + 2 for each in list(open_ended)[:5]}
        figures = (
            len(now.offers()),
            best(page, before=forget),
            best(page),
            best(partial(previews, now)),
            best(partial(previews, replace(now, system=plain))),
            best(partial(plan, now, targets, 5)),
            best(partial(beginner, system)),
        )
        print(f"{system.key:8}", *(f"{figure:12.0f}" for figure in figures))
