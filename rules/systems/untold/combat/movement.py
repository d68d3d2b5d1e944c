"""Getting about. There is no map, so a move says how far it may go and what it changes."""

from rules.engine.inputs import Integer, YesNo
from rules.engine.wording import counted

from .deeds import Act, Deed
from .landing import displace, let_go
from .state import Edge
from .support import dice_or_dl

CHARGING = "Charging"
_GROUP = "Move"


def _leave_spot(act: Act) -> None:
    displace(act.scene, act.who)
    act.update(is_prone=False, edges=tuple(edge for edge in act.standing.edges if edge.label != CHARGING))


def _close_in(act: Act) -> None:
    """Among several opponents, it takes an attack to say which one was reached."""
    opponents = [who for who in act.scene.opponents_of(act.who) if not act.scene.is_out(who)]
    for who in (act.who, *(opponents if len(opponents) == 1 else ())):
        act.scene.update(who, is_apart=False)


def _move(act: Act) -> None:
    sheet = act.scene.statuses[act.who].sheet
    pace = sheet.adversary.threat_level if sheet.adversary else sheet.skills.rolled_for("running").sr
    _leave_spot(act)
    if act.answers.get("closes"):
        _close_in(act)
    act.say("closes in" if act.answers.get("closes") else "moves", f"Up to {counted(max(1, pace.amount), 'space')}")


def _charge(act: Act) -> None:
    _leave_spot(act)
    edge = Edge(CHARGING, 5, on="melee") if act.answers["bonus"] == "dice" else Edge(CHARGING, dl=-2, on="melee")
    act.update(edges=(*act.standing.edges, edge))
    _close_in(act)
    act.say("charges")


def _guarded(act: Act) -> None:
    _leave_spot(act)
    act.update(is_guarded=True)
    act.say("moves 1 space, on guard")


def _take_cover(act: Act) -> None:
    _leave_spot(act)
    act.update(cover_dl=act.answers.number("dl"), cover_ar=act.answers.number("ar"))
    act.say("takes cover")


def _stand(act: Act) -> None:
    act.update(is_prone=False)
    act.say("stands up")


def _flee(act: Act) -> None:
    _leave_spot(act)
    act.update(gave_up="Fled")
    act.say("flees")


def _surrender(act: Act) -> None:
    act.update(gave_up="Surrendered")
    act.say("gives in")


def _release(act: Act) -> None:
    let_go(act.scene, act.who)
    act.say("lets go")


_FAR = "As many spaces as your SR in Running or Athletics."
_COVER = (Integer("dl", "DL added to shots", 2, 0, 12), Integer("ar", "AR against shots", 0, 0, 12))
MOVE = Deed("move", "Move", _GROUP, _move, _FAR, ap=1)
APPROACH = Deed("move", "Move", _GROUP, _move, _FAR, [YesNo("closes", "Reach the enemy", True)], ap=1)
CHARGE = Deed(
    "charge",
    "Charge",
    _GROUP,
    _charge,
    "Helps your next melee attack, which costs its own AP.",
    [dice_or_dl(5, -2)],
    ap=1,
)
OTHER_MOVES = (
    Deed(
        "guarded-move",
        "Guarded advance or retreat",
        _GROUP,
        _guarded,
        "1 space, and a free Defend before you next act.",
        ap=1,
    ),
    Deed(
        "take-cover", "Take cover", _GROUP, _take_cover, "Up to 2 spaces away. It lasts until you move.", _COVER, ap=1
    ),
    Deed("flee", "Flee", _GROUP, _flee, "Leave the fight, if the GM agrees that you can.", ap=1),
)
STAND = Deed("stand", "Stand up", _GROUP, _stand, ap=1)
RELEASE = Deed("release", "Let go", "Maneuver", _release)
SURRENDER = Deed(
    "surrender", "Give in", "Other", _surrender, "To force or to influence. It ends your fight.", is_grave=True
)
