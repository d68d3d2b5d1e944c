"""Any other check in a fight: a task, an extended action, or resisting something that is not an attack."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.dice import Dice
from rules.engine.inputs import Answers, Choice, Integer, Question
from rules.engine.play import MODIFIER, Move, Plan
from rules.engine.problems import Refusal

from ..harm import pools
from ..play.checks import progress_after
from ..play.percentile import Roll
from ..play.questions import DIFFICULTY, DISADVANTAGE, EXTENDED, ON_THE_TARGET
from ..play.target import HELPERS_REACH, PER_HELPER
from ..play.tasks import Task, tasks, with_specialty
from .checks import aim, cannot_act, check_plan, must_wait, out_of_actions, roll_line
from .landing import armour_of, armour_question
from .scene import Scene, instant
from .state import D00Action, D00Fight, D00Fighter, D00Step, Work
from .wounds import wound

GROUP, GO_ON = "Other", "go-on"
HELPERS = Integer("helpers", "Helpers", most=9, hint=f"+{PER_HELPER} for each whose chance is within {HELPERS_REACH}.")
POINTS = Integer("points", "Points to spend", 1, 1, hint="For a power. They are spent even if the check fails.")
THREAT = Integer("damage", "Damage", hint="From a blast or a fall, before armour. A success halves it.")


def check(fight: D00Fight, fighter: D00Fighter) -> D00Action:
    who, sheet = fighter.id, fighter.status.sheet

    def move(_: D00Fighter | None) -> Move[D00Step]:
        offered = _offered(fighter)
        # Those that the penalty rules out go last, so that the default can be rolled.
        keys = sorted(offered, key=lambda key: bool(out_of_actions(fight, who, offered[key].usual_score)))
        choice = Choice("check", "Check", {key: offered[key].label for key in keys})

        def plan(answers: Answers) -> Plan[D00Step]:
            task, needed = offered[answers.word("check")], answers.number("extended")
            if needed and (fight.state.stance(who).work or GO_ON in fight.state.tally(who).used):
                raise Refusal("One extended action at a time, and one check for it a round")
            work = Work(task=task.key, label=task.label, needed=needed) if needed else None
            return _plan(fight, fighter, task, work, answers)

        questions = (choice, DIFFICULTY, *_points(fighter))
        return Move("check", "Other check", plan, questions, (ON_THE_TARGET, HELPERS, EXTENDED[0]))

    best = max(score.amount for score in (*sheet.abilities.scores.values(), *(line.score for line in sheet.trained)))
    blocked = cannot_act(fight, who) or out_of_actions(fight, who, best)
    return D00Action("check", "Other check", GROUP, move, hint="Any ability or skill", blocked=blocked)


def extended(fight: D00Fight, fighter: D00Fighter, work: Work) -> Iterator[D00Action]:
    who, label = fighter.id, f"Go on: {work.label}"
    if task := _offered(fighter).get(work.task):
        questions = (replace(DIFFICULTY, default=work.difficulty), *_points(fighter))
        more = (replace(ON_THE_TARGET, default=work.modifier), HELPERS)
        move = Move(GO_ON, label, partial(_plan, fight, fighter, task, work), questions, more)
        again = "Once a round" if GO_ON in fight.state.tally(who).used else ""
        blocked = cannot_act(fight, who) or again or out_of_actions(fight, who, task.usual_score)
        yield D00Action(GO_ON, label, GROUP, lambda _: move, hint=f"{work.progress} of {work.needed}", blocked=blocked)
    does, tells = partial(Scene.set_stance, who=who, work=None), f"gives up ({work.label})"
    yield instant(fight, fighter, "give-up", f"Give up: {work.label}", GROUP, tells=tells, does=does)


def resist(fight: D00Fight, fighter: D00Fighter) -> D00Action:
    who = fighter.id

    def move(_: D00Fighter | None) -> Move[D00Step]:
        offered = {key: task for key, task in _offered(fighter).items() if not (task.line and task.line.pool)}
        agility = fighter.status.sheet.abilities.key_for("agl")
        choice = Choice("check", "Resist with", {key: offered[key].label for key in (agility, *offered)})

        def plan(answers: Answers) -> Plan[D00Step]:
            task = offered[answers.word("check")]
            value = aim(fight, who, task.score, answers, task.focus_penalty(), resists=True)

            def then(scene: Scene, roll: Roll, dice: Dice) -> None:
                text = f"{fighter.name} {'resists' if roll.is_success else 'fails to resist'} ({task.label})"
                scene.lines.append(roll_line(text, value, roll, who))
                if damage := answers.number("damage"):
                    wound(scene, fighter, damage, answers.number("armour"), is_halved=roll.is_success)

            return check_plan(fight, who, value, then, resists=True)

        return Move("resist", "Resist", plan, (choice, THREAT, DISADVANTAGE), (DIFFICULTY, ON_THE_TARGET))

    action = D00Action("resist", "Resist", GROUP, move, hint="In or out of turn", blocked=must_wait(fight))
    return replace(action, gm_questions=lambda _: (armour_question(armour_of(fighter)),))


def _offered(fighter: D00Fighter) -> dict[str, Task]:
    """Abilities first, and each focus on its own where the choice matters."""
    sheet, found = fighter.status.sheet, []
    for task in sorted(tasks(sheet), key=lambda task: task.line is not None):
        if task.line and task.focuses:
            found += [with_specialty(task.line, focus) for focus in (*task.line.held, *task.line.not_held)]
        elif task.key in sheet.abilities.scores or (task.line and not task.attack):
            found.append(task)
    return {task.key: task for task in found}


def _points(fighter: D00Fighter) -> list[Question]:
    return [POINTS] if pools(fighter.status) else []


def _spent(fighter: D00Fighter, task: Task, answers: Answers) -> dict[str, int]:
    if not (task.line and task.line.pool):
        return {}
    pool, points = fighter.status.tracks[task.line.skill.key], answers.number("points")
    if points > pool.current:
        raise Refusal(f"Too few {pool.maximum.label} are left to spend {points}")
    return {pool.key: points}


def _plan(fight: D00Fight, fighter: D00Fighter, task: Task, work: Work | None, answers: Answers) -> Plan[D00Step]:
    who, spent = fighter.id, _spent(fighter, task, answers)
    value = aim(fight, who, task.score, answers, task.focus_penalty())

    def then(scene: Scene, roll: Roll, dice: Dice) -> None:
        text = f"{fighter.name} {'succeeds' if roll.is_success else 'fails'} ({task.label})"
        scene.lines.append(roll_line(text, value, roll, who))
        if spent:
            scene.changes[who] = spent
        if work:
            progress = progress_after(work.progress, roll)
            kept = {"progress": progress, "difficulty": answers["difficulty"], "modifier": answers[MODIFIER]}
            scene.use_up(who, GO_ON)
            scene.set_stance(who, work=work.but(**kept) if progress < work.needed else None)
            news = f"has {progress} of {work.needed} successes" if progress < work.needed else "finishes the task"
            scene.tell(f"{fighter.name} {news}", who)

    return check_plan(fight, who, value, then)
