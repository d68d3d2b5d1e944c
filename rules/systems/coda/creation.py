"""Making a character: attributes, what is favoured, a profession, then ranks."""

from dataclasses import replace

from rules.engine.build import Build
from rules.engine.keys import stem
from rules.engine.options import Limit
from rules.engine.steps import Allocate, Assign, Budget, Choose, Quota, Rolling, Step
from rules.engine.system import TextField

from .book import ATTRIBUTES, HIGHEST, REACTIONS, CodaRules
from .ranks import lore_step, skills_step, spent
from .skills import known_skills
from .traits import traits_step

ARRAY = (10, 9, 7, 7, 5, 4)
BEST_SIX_OF_NINE = Rolling(
    dice="2d6",
    count=9,
    results=range(2, 13),
    roll=lambda dice: dice.randint(1, 6) + dice.randint(1, 6),
    scores=lambda results: sorted(results, reverse=True)[:6],
    possible=range(2, 13),
)
PROFESSION = TextField("profession", "Name of your profession", "Optional: “Ferry pilot”.", 60, step="profession")


def steps(rules: CodaRules, build: Build) -> tuple[Step, ...]:
    in_order = (_scores, _points, _favoured, _profession, skills_step, lore_step, traits_step)
    return tuple(step(rules, build) for step in in_order)


def _is_rolled(rules: CodaRules) -> bool:
    return rules.options["attribute-method"] == "roll"


def _scores(rules: CodaRules, build: Build) -> Step:
    how = "Roll 2d6 nine times, and give the best six" if _is_rolled(rules) else "Give these six scores"
    return Assign(
        key="scores",
        title="Attributes",
        intro=f"{how} to your attributes, one each. From 4 to 7 is ordinary; 8 adds +1 to tests, 10 adds +2 "
        "and 12 adds +3.",
        picks=build.picked("scores"),
        options=ATTRIBUTES,
        source=BEST_SIX_OF_NINE if _is_rolled(rules) else ARRAY,
        rolled=build.rolls.get("scores"),
    )


def _points(rules: CodaRules, build: Build) -> Step:
    allowed, scores = 0 if _is_rolled(rules) else rules.options.number("attribute-points"), build.amounts("scores")
    options = tuple(
        replace(each, group="", limit=Limit(max(0, HIGHEST - scores.get(each.key, 0)), f"cannot pass {HIGHEST}"))
        for each in ATTRIBUTES
    )
    return Allocate(
        key="points",
        title="Extra points",
        intro=f"Add {allowed} points to your attributes, taking none above {HIGHEST}. The number on the right is "
        "the new score. Its modifier goes up at 8, 10 and 12."
        if allowed
        else "This table gives no extra points. Take back any that are left here.",
        picks=build.picked("points"),
        options=options if allowed else (),
        budget=Budget("point", allowed, spent(build, "points")),
        cap=HIGHEST,
    )


def _favoured(rules: CodaRules, build: Build) -> Step:
    return Choose(
        key="favoured",
        title="Favoured",
        intro="Choose two attributes and one reaction. They change no number now, but are cheaper to raise later.",
        picks=build.picked("favoured"),
        options=(*ATTRIBUTES, *REACTIONS),
        quotas=(Quota("attribute", 2, 2, "Attributes"), Quota("reaction", 1, 1, "Reactions")),
    )


def _profession(rules: CodaRules, build: Build) -> Step:
    book, most = rules.book, rules.options.number("profession-skills")
    return Choose(
        key="profession",
        title="Profession",
        intro=f"Choose up to {most} skills that your line of work teaches. They get no ranks from this, but are "
        "cheaper to raise later.",
        picks=build.picked("profession"),
        options=tuple(
            # Languages and lore are cheap already, so listing them would only tempt a player to waste a choice.
            replace(each, hint=each.hint if each.naming else "", tag="", listed=not book.skills[stem(each.key)].lore)
            for each in book.options(known_skills(book, build))
        ),
        quotas=(Quota("profession skill", most=most),),
    )
