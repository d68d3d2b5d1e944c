"""The Advance page with its previews, a plan, and a generated character."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import process_time
from uuid import uuid4

from django.test import Client
from django.urls import reverse

from characters.loading import evaluate
from characters.memory import forget_everything
from characters.models import Character
from characters.operations import generation, ledger
from rollbook.models import User
from rules.engine.advancement import Offer, Order
from rules.engine.advice.generator import generate
from rules.engine.advice.planner import plan
from rules.engine.system import AnySystem
from rules.operations import create_ruleset
from rules.systems import SYSTEMS

RUNS, VETERAN_EXTRA, UNSPENT = 9, 150, 30


def timed(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
    """Median milliseconds of CPU time, which a busy machine disturbs least."""
    times = []
    for _ in range(RUNS):
        before()
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * median(times)


def price_of(offer: Offer) -> int:
    return offer.price.amount


def main() -> None:
    def beginner(system: AnySystem) -> object:
        return next(generate(system, system.rules(), Random(1)))

    def buy_another(character: Character) -> None:
        offers = evaluate(character).offers()
        offer = min((each for each in offers if each.rating and not (each.blocked or each.asks)), key=price_of)
        ledger.award({character: price_of(offer) + 1}, actor=user, token=uuid4())
        ledger.buy(character, Order(offer.key), rating=offer.rating, price=price_of(offer), actor=user)

    user, client = User.objects.create_user("benchmark"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    columns = ("offers", "never seen", "after buying", "unchanged", "plan", "generate")
    print(f"{'ms':8}", *(f"{title:>12}" for title in columns))
    for system in SYSTEMS.values():
        made = next(generate(system, system.rules(), Random(1), concept="fighter", extra=VETERAN_EXTRA))
        veteran = generation.build(made, create_ruleset(system), user, user, by_gm=True)
        ledger.award({veteran: UNSPENT}, actor=user, token=uuid4())
        now = evaluate(veteran)
        page = partial(client.get, reverse("characters:advance", args=[veteran.pk]))
        assert page().content.count(b'<li class="offer') == len(now.offers())
        open_ended = (each for each in now.offers() if 0 < each.rating < 4 and not each.blocked and not each.wording)
        targets = {each.key: each.rating + 2 for each in list(open_ended)[:5]}
        figures = (
            len(now.offers()),
            timed(page, before=forget_everything),
            timed(page, before=partial(buy_another, veteran)),
            timed(page),
            timed(partial(plan, now, targets, 5)),
            timed(partial(beginner, system)),
        )
        print(f"{system.key:8}", *(f"{figure:12.0f}" for figure in figures))
