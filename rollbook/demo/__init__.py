"""Example campaigns. Each game's folder has a `campaign.toml`, and a character file for each player."""

import tomllib
import uuid
from collections.abc import Iterable
from pathlib import Path

from django.contrib.auth.hashers import make_password
from django.db import transaction

from campaigns.models import Campaign
from campaigns.operations.lifecycle import create_campaign
from campaigns.operations.people import join
from characters.files.reading import read_path
from characters.files.replay import replay
from characters.loading import evaluate
from characters.models import Character
from characters.operations import belongings, creation, gear, ledger, story, tracks
from rollbook.models import User
from rules.engine.advancement import Order
from rules.engine.problems import Refusal
from rules.engine.system import AnySystem
from rules.systems import SYSTEMS

NAMES = ("gm", "player1", "player2", "player3", "player4", "outsider")
FOLDER = Path(__file__).parent


@transaction.atomic
def add_demo(password: str, systems: Iterable[AnySystem] = SYSTEMS.values()) -> list[Campaign]:
    """Add what is not there yet, and set the demo users' password."""
    users = _users(password)
    present = set(Campaign.objects.filter(memberships__user=users["gm"]).values_list("ruleset__system_key", flat=True))
    return [_campaign(system, users) for system in systems if system.key not in present]


def _users(password: str) -> dict[str, User]:
    if taken := User.objects.filter(folded_name__in=NAMES, is_demo=False).first():
        raise Refusal(f"the demo needs the name “{taken}”, which is someone's real account. Use another data folder")
    defaults = {"password": make_password(password), "is_demo": True}
    return {name: User.objects.update_or_create(username=name, defaults=defaults)[0] for name in NAMES}


def _campaign(system: AnySystem, users: dict[str, User]) -> Campaign:
    plan = tomllib.loads((FOLDER / system.key / "campaign.toml").read_text(encoding="utf-8"))
    campaign = create_campaign(users["gm"], plan["name"], system, plan["description"], plan.get("options"))
    for player, file in plan["characters"].items():
        join(users[player], campaign.invites.get())
        _play_out(FOLDER / system.key / file, users[player], users["gm"], campaign, finish=player not in plan["drafts"])
    return campaign


def _play_out(path: Path, player: User, gm: User, campaign: Campaign, finish: bool) -> None:
    """Do all that the file records, through the same operations as the pages."""
    file = read_path(path)
    final = replay(file).evaluation
    character = creation.create_character(player, file.name, campaign.ruleset)
    creation.replace_picks(character, final.build.as_created().picks)
    for key, text in final.build.text.items():
        story.write_text(character, key, text, version=0)
    if finish:
        creation.finish(character)
    for item in final.build.items:
        gear.add_item(character, item)
    for line in file.ledger:
        if line.award is not None:
            ledger.award(
                {character: line.award}, actor=gm, token=uuid.uuid4(), reason=line.reason, ends_session=line.session
            )
        elif line.order:
            _buy(character, line.order, player)
        elif purchase := ledger.undoable(character):
            ledger.undo(character, purchase.pk, actor=player)
    for track, damage in final.damage.items():
        tracks.change_track(character, track, damage, actor=gm, token=uuid.uuid4())
    for name, amount in file.counters.items():
        belongings.add_counter(character, name, amount)
    for name in file.conditions:
        belongings.add_condition(character, name)


def _buy(character: Character, order: Order, player: User) -> None:
    offer = evaluate(character).quote(order)
    ledger.buy(character, order, rating=offer.rating, price=offer.price.amount, actor=player)
