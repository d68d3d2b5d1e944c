"""The Advance page with its previews, a plan, and a generated character."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median
from time import process_time
from uuid import uuid4

from django.test import Client
from django.urls import reverse

from characters.advice import PREVIEWS
from characters.loading import EVALUATIONS, evaluate
from characters.models import Character
from characters.operations import generation, ledger
from rollbook.models import User
from rules.engine.advancement import Order
from rules.engine.advice.generator import generate
from rules.engine.advice.planner import plan
from rules.engine.advice.previews import previews
from rules.engine.evaluation import Evaluation
from rules.engine.records import forget_content
from rules.engine.system import AnySystem
from rules.operations import create_ruleset
from rules.systems import SYSTEMS

RUNS, TRIALS, VETERAN_EXTRA, UNSPENT = 9, 3, 150, 30


def best(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
    """Milliseconds of CPU time, which a busy machine disturbs least."""
    times = []
    for _ in range(RUNS):
        before()
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * min(times)


def after_purchases(veteran: Character, user: User, work: Callable[[Evaluation], object]) -> float:
    """The median over different purchases, from all over the list. Before each, only the page as it was is seen."""
    offers = [each for each in evaluate(veteran).offers() if not (each.blocked or each.naming or each.asks)]
    times = []
    for offer in offers[:: max(1, len(offers) // RUNS)][:RUNS]:
        order, trials = Order(offer.key, milestone=offer.milestone), []
        for _ in range(TRIALS):
            forget()
            work(evaluate(veteran))
            entry = ledger.buy(veteran, order, rating=offer.rating, price=offer.price.amount, actor=user)
            bought = evaluate(veteran)
            EVALUATIONS.forget()
            start = process_time()
            work(bought)
            trials.append(process_time() - start)
            ledger.undo(veteran, entry.pk, actor=user)
        times.append(min(trials))
    return 1000 * median(times)


def viewed(client: Client, url: str, evaluation: Evaluation) -> object:
    return client.get(url)


def phrased(evaluation: Evaluation) -> object:
    """With the offers, and the sheet as it stands."""
    return [each.phrases for each in previews(replace(evaluation))]


def forget() -> None:
    PREVIEWS.forget()
    EVALUATIONS.forget()
    forget_content()


def main() -> None:

    def beginner(system: AnySystem) -> object:
        return next(generate(system, system.rules(), Random(1)))

    user, client = User.objects.create_user("benchmark"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    columns = ("offers", "page, bought", "page, cold", "page again", "previews", "cold", "plan", "generate")
    print(f"{'ms':8}", *(f"{title:>12}" for title in columns))
    for system in SYSTEMS.values():
        made = next(generate(system, system.rules(), Random(1), concept="fighter", extra=VETERAN_EXTRA))
        veteran = generation.build(made, create_ruleset(system), user, user, by_gm=True)
        ledger.award({veteran: UNSPENT}, actor=user, token=uuid4())
        now = evaluate(veteran)
        url = reverse("characters:advance", args=[veteran.pk])
        page = partial(client.get, url)
        assert page().content.count(b'<li class="offer') == len(now.offers())
        open_ended = (each for each in now.offers() if 0 < each.rating < 4 and not each.blocked and not each.wording)
        targets = {each.key: each.rating + 2 for each in list(open_ended)[:5]}
        figures = (
            len(now.offers()),
            after_purchases(veteran, user, partial(viewed, client, url)),
            best(page, before=forget),
            best(page),
            after_purchases(veteran, user, phrased),
            best(partial(phrased, now), before=forget),
            best(partial(plan, now, targets, 5)),
            best(partial(beginner, system)),
        )
        print(f"{system.key:8}", *(f"{figure:12.0f}" for figure in figures))
