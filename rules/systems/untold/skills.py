"""Each skill's three numbers: its rank (SR), minimum roll (MR) and second nature (SN)."""

from dataclasses import dataclass

from rules.engine.build import Build
from rules.engine.keys import KeyMap, stem
from rules.engine.values import Value, best, brief, given, lookup, renamed, total

from .book import Book, Skill
from .qualities import Qualities
from .ranks import own_ranks, skill_rank
from .second_nature import BASE_MR, second_nature


@dataclass(frozen=True)
class SkillLine:
    key: str
    skill: Skill
    label: str
    sr: Value
    mr: Value
    sn: Value


@dataclass(frozen=True)
class Skills:
    book: Book
    lines: KeyMap[SkillLine]
    """Every broad skill, each followed by its subskills that have ranks or that a quality names."""

    def _candidates(self, key: str) -> list[SkillLine]:
        broad = self.book.skills[stem(key)].broad.key
        return [self.lines[each] for each in dict.fromkeys((key, broad)) if each in self.lines]

    def second_nature(self, key: str) -> Value:
        """The better of a subskill's SN and its broad skill's."""
        terms = [brief(line.sn) for line in self._candidates(key)]
        return terms[0] if len(terms) == 1 else best(f"SN for {self.book.label(key)}", *terms)

    def rolled_for(self, key: str) -> SkillLine:
        """The line that gives the most dice for a subskill's checks."""
        candidates = self._candidates(key)
        return max([line for line in candidates if line.sr.amount] or candidates[-1:], key=lambda line: line.sr.amount)


def skills(book: Book, build: Build, held: Qualities) -> Skills:
    own = own_ranks(book, build)
    named = [key for taken in held for key in (*taken.subskills, *taken.quality.skills)]
    keys = KeyMap((key, None) for key in (*(key for key, skill in book.skills.items() if skill.is_broad), *own, *named))
    place = {key: number for number, key in enumerate(book.skills)}

    def line(key: str) -> SkillLine:
        skill, label = book.skills[stem(key)], book.label(key)
        sr = skill_rank(book, own, key)
        mr = total(f"{label} MR", given("Base", BASE_MR), *held.skill_terms("mr", key, skill))
        sn = lookup(f"{label} SN", second_nature, brief(sr), mr)
        if bonuses := held.skill_terms("sn", key, skill):
            sn = total(sn.label, renamed("By SR and MR", sn), *bonuses)
        return SkillLine(key, skill, label, sr, mr, sn)

    return Skills(book, KeyMap((key, line(key)) for key in sorted(keys, key=lambda key: place[stem(key)])))
