"""The rules reference."""

from collections.abc import Iterator
from itertools import groupby

from rules.engine.reference import Entry, Section, Source, equipment_sections, options_section, rulings_section

from .book import ATTRIBUTES, STATUS_SCORES, Book, Skill, Ud10Rules
from .creation import template_option
from .options import OPTIONS


def sections(rules: Ud10Rules) -> Iterator[Section]:
    book, number = rules.book, rules.options.number
    scores = [Entry(each.label, each.hint, each.tag, each.key) for each in (*ATTRIBUTES, *STATUS_SCORES)]
    yield Section("Attributes and status", Source.BOOK, scores)
    yield Section(
        "Prices",
        Source.BOOK,
        [
            Entry("Attribute", f"{number('attribute-price')} × the new rating."),
            Entry("HP, EP or MS", "The new maximum."),
            Entry("Skill", "The new rating."),
            Entry("New skill", f"{number('new-skill-price')} × the number of skills already held, for rating 1."),
        ],
        "In XP, for one step.",
    )
    yield rulings_section(__package__)
    for group, skills in groupby((each for each in book.skills.values() if not each.parent), lambda each: each.group):
        yield Section(f"{group} skills", Source.BOOK, [_skill(book, skill) for skill in skills])
    templates = (template_option(book, template) for template in book.templates.values())
    yield Section("Templates", Source.BOOK, [Entry(each.label, each.hint, each.tag, each.key) for each in templates])
    kinds = book.dispositions.values()
    yield Section(
        "Dispositions", Source.BOOK, [Entry(each.name, ", ".join(each.choices), key=f"{each.key}:") for each in kinds]
    )
    yield from equipment_sections(rules.equipment, Source.BOOK)
    yield options_section(OPTIONS)


def _skill(book: Book, skill: Skill) -> Entry:
    notes = (
        (skill.untrained, "Usable untrained."),
        (skill.hindered, "Armour hinders it."),
        (skill.specializes, "Takes specializations."),
        (skill.at_most, skill.at_most and f"At most {book.label(skill.at_most)}."),
    )
    return Entry(
        skill.name, " ".join([skill.hint, *(note for applies, note in notes if applies)]), skill.option.tag, skill.key
    )
