"""A file's creation, judged by the options that it was made under."""

from dataclasses import replace

from rules.engine.build import Pick, Rolled
from rules.engine.evaluation import Evaluation
from rules.engine.inputs import Answers
from rules.engine.keys import slug, tidy
from rules.engine.problems import Refusal
from rules.engine.resolution import resolve
from rules.engine.steps import Assign

from .content import read_options
from .findings import Findings
from .schema import CharacterPart


def created_under(now: Evaluation, file: CharacterPart, findings: Findings) -> Answers | None:
    if file.draft:
        return None
    if file.created_under is None:
        return now.rules.options
    return read_options(now.system, file.created_under, "created-under", findings)


def read_creation(now: Evaluation, file: CharacterPart, findings: Findings) -> Evaluation:
    options = created_under(now, file, findings)
    rules = resolve(now.system, options or now.rules.options, now.rules.content)
    then = replace(now, rules=rules, build=replace(now.build, created_under=options))
    then = replace(then, build=replace(then.build, rolls=_rolls(then, file, findings)))
    for step in file.creation:
        with findings.reporting("creation"):
            then.step(slug(step))
    # In the game's order, since what a step offers can depend on the steps before it.
    for step in then.steps:
        if given := [pair for name, picks in file.creation.items() if slug(name) == step for pair in picks.items()]:
            find = then.steps[step].find
            keys = [option.key if (option := find(tidy(key))) else tidy(key) for key, _ in given]
            picks = (Pick(step, key, amount) for key, (_, amount) in zip(keys, given, strict=True))
            then = replace(then, build=then.build.plus(picks))
    if file.draft:
        findings.warn("draft", "This is a draft, and so need not be legal until it is finished")
    for problem in then.problems:
        if file.draft:
            findings.warn(problem.where, problem.message)
        elif not (problem.is_error and findings.excuse(problem.where, problem.message)):
            findings.problems.append(problem)
    return then


def _rolls(then: Evaluation, file: CharacterPart, findings: Findings) -> dict[str, Rolled]:
    """Dice that were rolled before the table changed its method are kept, and count for nothing."""
    rolls = {}
    for name, line in file.rolls.items():
        with findings.reporting("rolls"):
            if not isinstance(step := then.step(slug(name)), Assign):
                raise Refusal(f"{step.title} takes no dice")
            if step.rolling and step.rolling.count == len(line.results):
                step.rolling.check(line.results)
            rolls[step.key] = Rolled(tuple(line.results), line.typed)
    return rolls
