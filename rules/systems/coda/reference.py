"""The rules reference. Only what is marked as the book's is on the quick-reference card."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from rules.engine.options import Option
from rules.engine.reference import Entry, Section, Source, equipment_sections, options_section, rulings_section
from rules.engine.tables import Row, read_rows
from rules.engine.values import signed

from .attributes import BASE_DEFENCE, STARTING_COURAGE, modifier
from .book import ATTRIBUTES, HIGHEST, REACTIONS, REACTS_WITH, CodaRules
from .creation import ARRAY
from .harm import WEARINESS_LEVELS, WOUND_LEVELS, Level
from .options import OPTIONS, PRICES
from .ranks import LORE_RANKS_FOR_EACH_WITS
from .specialties import BONUS
from .traits import STEP, allowance

_SCORE_BANDS = {"0–1": 0, "2": 2, "3": 3, "4–7": 4, "8–9": 8, "10–11": 10, "12–13": 12}


def sections(rules: CodaRules) -> Iterator[Section]:
    card = [Entry(row.name, row.hint) for row in read_rows(__package__, "card", Row).values()]
    yield Section("Tests and combat", Source.BOOK, card, "The book is a quick-reference card, and covers only these.")
    yield Section("Making a character", Source.COMMUNITY, list(_creation(rules)))
    yield Section("Attributes", Source.COMMUNITY, [_entry(each) for each in ATTRIBUTES])
    yield Section("Derived numbers", Source.COMMUNITY, list(_derived()))
    yield Section("Wounds and weariness", Source.COMMUNITY, list(_harm()))
    prices = [Entry(each.label, each.hint, str(rules.options[each.key])) for each in PRICES]
    intro = f"Rollbook's defaults, which a GM can change. Skills and attributes stop at {HIGHEST}."
    yield Section("Advancement", Source.RULING, prices, intro)
    yield rulings_section(__package__)
    on_offer = (each for each in rules.book.options() if each.key not in rules.retired)
    for attribute, skills in groupby(on_offer, lambda each: each.group):
        yield Section(f"{attribute} skills", Source.COMMUNITY, [_entry(each) for each in skills])
    yield from _traits(rules)
    yield from equipment_sections(rules.equipment, Source.STARTER)
    yield options_section(OPTIONS)


def _entry(option: Option) -> Entry:
    return Entry(option.label, option.hint, option.tag, option.key)


def _creation(rules: CodaRules) -> Iterator[Entry]:
    number, default = rules.options.number, Source.RULING
    yield Entry("Scores", f"Place {', '.join(map(str, ARRAY))}, or the best six of nine 2d6 rolls.", key="scores")
    points = f"{number('attribute-points')} more, with no attribute above {HIGHEST}. Rolled scores get none."
    yield Entry("Extra points", points, key="points")
    yield Entry("Favoured", "Two attributes and one reaction, which are cheaper to raise.", key="favoured")
    profession = f"Up to {number('profession-skills')} skills, which are cheaper to raise."
    yield Entry("Profession", profession, key="profession", source=default)
    skills = f"{number('skill-ranks')} ranks. No skill starts above {number('skill-cap')}, lore ranks included."
    yield Entry("Skills", skills, key="skills", source=default)
    yield Entry("Languages and lore", f"{LORE_RANKS_FOR_EACH_WITS} × Wits further ranks.", key="lore")
    yield Entry("Specialty", f"+{BONUS} in a narrow field of one skill, for 1 rank.", key="specialty:<skill>:<name>")
    if rules.book.traits.keys() - rules.retired:
        yield Entry("Edges and flaws", allowance(rules), key=STEP, source=default)


def _traits(rules: CodaRules) -> Iterator[Section]:
    on_offer = (trait for trait in rules.book.traits.values() if trait.key not in rules.retired)
    for title, traits in groupby(on_offer, lambda trait: trait.option.group):
        entries = [
            Entry(each.name, each.summary, f"{each.price} to {'buy off' if each.is_flaw else 'buy'}", each.key)
            for each in traits
        ]
        yield Section(title, Source.RULING, entries, "Prices are in picks, and apply after creation.")


def _derived() -> Iterator[Entry]:
    bands = ", ".join(f"{band}:\xa0{signed(modifier(score))}" for band, score in _SCORE_BANDS.items())
    yield Entry("Attribute modifier", f"By score. {bands}, and +1 for each further 2.")
    for reaction in REACTIONS:
        either = " and ".join(key.title() for key in REACTS_WITH[reaction.key])
        yield replace(_entry(reaction), text=f"The higher of the {either} modifiers. {reaction.hint}", tag="reaction")
    yield Entry("Defence", f"{BASE_DEFENCE} + the Nimbleness modifier.", key="defence")
    yield Entry("Health", "The Vitality score + the Strength modifier, and at least 1.", key="health")
    yield Entry("Courage", f"Starts at {STARTING_COURAGE}. The GM says when spent points return.", key="courage")
    yield Entry("Renown", "Starts at 0.", key="renown")


def _harm() -> Iterator[Entry]:
    def listed(levels: Iterable[Level]) -> str:
        return ", ".join(f"{level.name}\xa0{level.effect or 0}" for level in levels)

    wounds = f"Each full Health of damage is a level: {listed(WOUND_LEVELS)}. Death comes at 6 × Health."
    yield Entry("Wounds", wounds, key="wounds")
    yield Entry("Weariness", f"{listed(WEARINESS_LEVELS)}.", key="weariness")
    yield Entry("Both at once", "The two penalties add, and apply to every test.")
    recovery = "The GM says how many wound points heal, and how many levels of weariness a rest is worth."
    yield Entry("Healing and rest", recovery, source=Source.RULING)
