"""Rolls against a Defense that deal no damage: holds, shoves and taunts."""

from dataclasses import dataclass
from functools import partial

from rules.engine.combat import Action
from rules.engine.inputs import YesNo
from rules.engine.play import Move
from rules.engine.values import given
from rules.systems.untold.play.tasks import task_for

from .scene import Scene, UntoldAction, UntoldFighter, UntoldStep
from .state import Blow, Purpose
from .strikes import OVERRIDES, Strike

UNTRAINED_DL = 2
_TECHNIQUE = YesNo("technique", "With a technique for it", hint=f"Without one, it is {UNTRAINED_DL} DL harder.")
_SHOVES = ("wrestling", "martial-arts", "boxing", "feats-of-strength")


@dataclass(frozen=True)
class Maneuver:
    purpose: Purpose
    label: str
    verb: str
    skills: tuple[str, ...]
    """The one with the most dice is rolled."""
    hint: str
    needs_technique: bool = False

    def offered(self, scene: Scene, who: str, blocked: str) -> UntoldAction:
        return Action(
            "grapple" if self.purpose == "hold" else self.purpose, self.label, "Maneuver",
            partial(self._move, scene, who), takes_target=self.purpose != "escape", cost="1 AP", hint=self.hint,
            blocked=blocked, gm_questions=lambda target: OVERRIDES[:1],
        )  # fmt: skip

    def _move(self, scene: Scene, who: str, target: UntoldFighter | None) -> Move[UntoldStep]:
        status, victim = scene.statuses[who], target.id if target else scene.standings[who].held_by or who
        task = max((task_for(status, key) for key in self.skills), key=lambda each: each.usual.sr.amount)
        is_mental = self.purpose == "taunt"
        blow = Blow(
            victim, self.label.lower(), "mind" if is_mental else "body", "influence" if is_mental else "melee", who,
            self.purpose,
        )  # fmt: skip
        return Strike(
            self.purpose, self.label, who, task, blow, f"tries to {self.verb.format(scene.name(victim))}",
            more_questions=[_TECHNIQUE] if self.needs_technique else [],
            modifiers=lambda answers: [given("No technique", 0 if answers.get("technique", True) else UNTRAINED_DL)],
        ).move(scene)  # fmt: skip


IN_REACH = (
    Maneuver("hold", "Grapple", "grapple {}", _SHOVES[:2], "Someone held can neither move nor evade.", True),
    Maneuver(
        "knock-back", "Knock back", "knock {} back", _SHOVES, "A space for each 2 over their BD. 3 over fells them."
    ),
    Maneuver("knock-down", "Knock down", "knock {} down", _SHOVES, "Prone: −2 BD, and +2 DL to attack in melee.", True),
)
TAUNT = Maneuver(
    "taunt",
    "Taunt",
    "taunt {}",
    ("intimidation", "deception", "charm", "persuasion"),
    "Beat their MD to draw their next attack.",
)
ESCAPE = Maneuver(
    "escape", "Escape", "break free of {}", ("wrestling", "martial-arts", "feats-of-strength", "escape-artist"),
    "Beat the BD of whoever holds you.",
)  # fmt: skip
