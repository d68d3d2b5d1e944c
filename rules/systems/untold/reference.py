"""The rules reference."""

from collections.abc import Iterator

from rules.engine.reference import Entry, Section, Source, equipment_sections, options_section, rulings_section

from .book import TIERS, Quality, UntoldRules
from .drives import DRIVES
from .levels import xp_for
from .options import OPTIONS

TERMS = (
    Entry("Skill rank", "How many d12s you roll. Subskills stop at 12, broad skills at 6.", "SR"),
    Entry("Minimum roll", "What a die needs to be a success: 9, until strengths and weaknesses move it.", "MR"),
    Entry("Second nature", "The difficulty that you meet without rolling. It follows from SR and MR.", "SN"),
    Entry("Difficulty level", "How many successes a task needs. 2 is usual.", "DL"),
    Entry("Endurance and Tenacity", "6 + the six highest body or mind SNs, then half of that, then half again."),
    Entry("Vitality and Sanity", "3 + the three highest body or mind SNs is the last tier; each before it is half."),
    Entry(
        "Body and Mind Defense",
        "What an attack must beat. Add up your best three SNs on that side and divide by 3, dropping any fraction.",
        "BD, MD",
    ),
    Entry("Armor Rating", "Comes off the damage of a hit.", "AR"),
    Entry("Action Score", "6 + the skill's SN, less weapon speed and armour."),
    Entry("Action Points", "How much you can do in a round: a third of the Action Score, and at least 1.", "AP"),
    Entry("Exertion", "Endurance or Tenacity spent for more dice: 1 point a die, or 2 with a broad skill."),
    Entry("Snag", "Each 1 that you roll beyond your SN. It cancels a success, and something goes wrong."),
    Entry("Boon", "A 12 earns another die. If that is a 12 too, something goes right and you gain a Hero Point."),
    Entry("Hero Point", "Spent to turn a roll or the story your way. You start with one."),
    Entry("Conviction", "Spent to reroll failed dice when a drive is at stake."),
)


def sections(rules: UntoldRules) -> Iterator[Section]:
    book, number = rules.book, rules.options.number
    yield Section("Terms", Source.BOOK, TERMS)
    levels = ", ".join(f"{xp_for(level)} for level {level}" for level in range(1, 7))
    prices = [
        Entry("Rank", "Its own number.", source=Source.BOOK),
        Entry("Strength", f"{number('slot-price')} for each slot."),
        Entry("Buying off a weakness", f"{number('slot-price')} for each slot."),
        Entry("Technique", f"{number('technique-price')}."),
        Entry("Losing a trait", f"{number('trait-price')}."),
        Entry("Levels", f"XP earned: {levels}, and so on. Each from 2 gives a free milestone.", source=Source.BOOK),
    ]
    yield Section("Prices", Source.RULING, prices, "In XP. The quickstart only hints at most of these.")
    yield rulings_section(__package__)
    for side in ("body", "mind"):
        yield Section(f"{side.title()} skills", Source.BOOK, list(_skills(rules, side)))
    for title, table in (
        ("Strengths", book.strengths),
        ("Weaknesses", book.weaknesses),
        ("Techniques", book.techniques),
    ):
        yield Section(title, Source.BOOK, [_quality(each) for key, each in table.items() if key not in rules.retired])
    yield Section(
        "Traits",
        Source.BOOK,
        [Entry(f"{each.name}s", ", ".join(each.choices), key=f"{each.key}:") for each in book.traits.values()],
    )
    yield Section("Drives", Source.BOOK, [Entry(each.label, each.hint, key=each.key) for each in DRIVES])
    yield from equipment_sections(rules.equipment, Source.BOOK)
    yield options_section(OPTIONS)


def _skills(rules: UntoldRules, side: str) -> Iterator[Entry]:
    written = {entry.key for entry in rules.content if entry.kind == "skill"}
    for broad in (broad for broad in rules.book.broad_skills if broad.side == side):
        subskills = [each for each in rules.book.subskills(broad.key) if each.option.key not in rules.retired]
        common = [each.option for each in subskills if not each.genres]
        names = ", ".join(f"{each.label} (named)" if each.naming else each.label for each in common)
        yield Entry(broad.name, f"{broad.hint} Subskills: {names or 'none'}.", key=broad.key)
        for genre in broad.genres:
            yield Entry(broad.name, ", ".join(each.option.label for each in subskills if genre in each.genres), genre)
        yield from (Entry(each.label, each.hint, broad.name, each.key) for each in common if each.key in written)


def _quality(quality: Quality) -> Entry:
    tags = [TIERS[quality.slots].lower() if quality.slots else f"from SR {quality.least_rank}"]
    tags += ["repeats"] if quality.repeats and quality.slots else []
    tags += ["milestone" if quality.for_sale else "only a milestone"] if quality.milestone else []
    return Entry(
        quality.name, quality.hint, ", ".join(tags), quality.key + (":" if quality.subskills or quality.own else "")
    )
