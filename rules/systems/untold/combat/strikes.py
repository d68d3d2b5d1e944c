"""What attacks and maneuvers have in common: 1 AP, a roll, and a blow on its way."""

from collections.abc import Callable, Sequence

from rules.engine.dice import Dice
from rules.engine.inputs import Answers, Question, YesNo
from rules.engine.odds import Odds
from rules.engine.play import Move, Plan
from rules.engine.records import changed, record
from rules.engine.values import Value, given
from rules.systems.untold.play.attempts import Attempt
from rules.systems.untold.play.chances import odds
from rules.systems.untold.play.questions import DL_MODIFIER, effort, number_if_any, successes_if_any
from rules.systems.untold.play.tasks import Task

from .blows import passive_defense
from .flow import settled
from .points import acceleration, in_ap, pay, price
from .rolls import Roll, prepare
from .scene import Scene, UntoldStep
from .state import Blow, Overrides

PRONE_DL = 2
OVERRIDES = (
    successes_if_any("defense", "Their Defense", "From the sheet", "In place of their BD or MD."),
    successes_if_any("armour", "Their AR", "From the sheet", "In place of their armour and cover."),
    successes_if_any("damage", "Damage", "By the roll", "What it deals if it hits."),
)
_PAUSE = YesNo("pause", "Stop after the roll, even on a hit", hint="To spend Conviction or a Hero Point on more.")


def overrides(answers: Answers) -> Overrides:
    return Overrides(*[number_if_any(answers, question.key) for question in OVERRIDES])


@record
class Strike:
    key: str
    label: str
    who: str
    task: Task
    blow: Blow
    announcement: str
    questions: Sequence[Question] = ()
    more_questions: Sequence[Question] = ()
    modifiers: Callable[[Answers], Sequence[Value]] = lambda answers: ()
    aftermath: Callable[[Scene, Answers], None] = lambda scene, answers: None
    """What making it does to the attacker, whether or not it hits."""

    def move(self, scene: Scene, blocked: str = "") -> Move[UntoldStep]:
        usual, more = effort(scene.statuses[self.who], self.task)
        more = (DL_MODIFIER, *acceleration(scene, self.who), *self.more_questions, *more, _PAUSE)
        if scene.standings[self.blow.target].gave_up == "Fled":
            blocked = f"{scene.name(self.blow.target)} has fled"
        asked = (*self.questions, *usual)
        return Move(self.key, self.label, lambda answers: self._plan(scene, answers), asked, more, "", blocked)

    def _plan(self, before: Scene, answers: Answers) -> Plan[UntoldStep]:
        who, halves, is_melee = self.who, price(before, self.who, 1, answers), self.blow.kind == "melee"
        prone = given("Prone", PRONE_DL if is_melee and before.standings[who].is_prone else 0)
        occasions = ("action", "melee") if is_melee and self.blow.purpose == "harm" else ("action",)
        roll = prepare(before, who, self.task, answers, occasions, (prone, *self.modifiers(answers)))

        def blow_from(attempt: Attempt) -> Blow:
            manner = {"is_wound": answers.get("deals") == "wound", "always_pauses": bool(answers["pause"])}
            return changed(self.blow, {"roll": attempt, "stage": "rolled", "overrides": overrides(answers), **manner})

        def carry_out(dice: Dice) -> UntoldStep:
            scene, target = Scene(before.fight), self.blow.target
            pay(scene, who, halves, answers)
            scene.blows.append(blow_from(roll.make(scene, dice, self.announcement, target)))
            if is_melee:
                _engage(scene, who, target)
            self.aftermath(scene, answers)
            return settled(scene)

        def chances() -> Odds:
            return _chances(before, roll, blow_from(Attempt(roll.pool.unrolled, roll.goal)))

        terms = (*roll.terms, *([self.task.attack.damage] if self.task.attack else []))
        return Plan(f"{roll.summary}; {in_ap(halves)}", carry_out, terms, chances, roll.pool.real_dice)


def _engage(scene: Scene, one: str, other: str) -> None:
    for who, met in ((one, other), (other, one)):
        if scene.standings[who].is_apart or scene.standings[who].bands.get(met) != "point-blank":
            scene.update(who, is_apart=False, bands=scene.standings[who].bands | {met: "point-blank"})


def _chances(scene: Scene, roll: Roll, blow: Blow) -> Odds:
    """Of beating the passive Defense. The target may yet choose to defend."""
    if blow.purpose == "escape" and scene.is_npc(blow.target) and not scene.is_npc(roll.who):
        # An escape takes no target, so the site cannot know that these odds would give away an NPC's BD.
        return odds(roll.pool.unrolled, roll.pool.count.amount, 0, None)
    margin = 2 if blow.purpose == "knock-back" else 1
    needed = passive_defense(scene, blow).amount + roll.modifier.amount + margin
    return odds(roll.pool.unrolled, roll.pool.count.amount, 0, max(0, needed))
