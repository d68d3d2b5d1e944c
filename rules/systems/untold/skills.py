"""Each skill's three numbers: its rank (SR), minimum roll (MR) and second nature (SN)."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.engine.build import Build
from rules.engine.keys import KeyMap, stem
from rules.engine.values import Value, at_least, best, brief, given, lookup, renamed, total

from .book import Book, Skill
from .qualities import Qualities
from .ranks import own_ranks, skill_rank
from .second_nature import BASE_MR, second_nature

NUMBERS = ("sr", "mr", "sn")


@dataclass(frozen=True)
class SkillLine:
    key: str
    skill: Skill
    label: str
    sr: Value
    mr: Value
    sn: Value
    is_trained: bool
    """Whether ranks were put into it, rather than lent by an effect or a subskill."""


@dataclass(frozen=True)
class Skills:
    book: Book
    held: Qualities
    lines: KeyMap[SkillLine]
    """Every broad skill, each followed by its subskills that have ranks, or that a quality or an effect names."""

    def _candidates(self, key: str) -> list[SkillLine]:
        broad = self.book.skills[stem(key)].broad.key
        return [self.lines[each] for each in dict.fromkeys((key, broad)) if each in self.lines]

    def second_nature(self, key: str) -> Value:
        """The better of a subskill's SN and its broad skill's."""
        terms = [brief(line.sn) for line in self._candidates(key)]
        return terms[0] if len(terms) == 1 else best(f"SN for {self.book.label(key)}", *terms)

    def rolled_for(self, key: str) -> SkillLine:
        """The line that gives the most dice for a subskill's checks."""
        own, broad = self.lines.get(key), self.through_broad(key)
        return own if own and own.sr.amount >= max(1, broad.sr.amount) else broad

    def through_broad(self, key: str) -> SkillLine:
        """The broad skill standing in for a subskill. What names that subskill still counts."""
        broad = self.lines[self.book.skills[stem(key)].broad.key]
        if key == broad.key or key not in self.lines:
            return broad
        named = [taken.term("mr") for taken in self.held.acting_on("mr") if taken.names(key)]
        mr = total(broad.mr.label, *broad.mr.terms, *named, *self.held.effects.terms(f"{key}.mr"))
        return replace(broad, mr=mr, sn=self.second_nature(key))


def skills(book: Book, build: Build, held: Qualities) -> Skills:
    return Skills(book, held, skill_lines(book, build, held, [broad.key for broad in book.broad_skills]))


def skill_lines(book: Book, build: Build, held: Qualities, groups: Collection[str]) -> KeyMap[SkillLine]:
    """For these broad skills and their subskills. No group's numbers depend on another's."""
    own = own_ranks(book, build, groups=groups)
    named = [key for taken in held for key in (*taken.subskills, *taken.quality.skills)]
    targets = (target.rpartition(".") for target in held.effects.targets)
    affected = [key for key, _, number in targets if number in NUMBERS and key in book.skills]
    keys = KeyMap((key, None) for key in (*groups, *own, *named, *affected) if book.group_of(key) in groups)

    def rank(key: str, ranks: KeyMap[Value]) -> Value:
        return at_least(0, held.effects.on(f"{key}.sr", skill_rank(book, ranks, key)))

    # Subskills first, so that an effect on one reaches its broad skill's default rank.
    subskills = KeyMap((key, rank(key, own)) for key in keys if not book.skills[stem(key)].is_broad)
    ranks = KeyMap((key, sr) for key, sr in KeyMap((*own.items(), *subskills.items())).items() if sr.amount)

    def line(key: str) -> SkillLine:
        skill, label = book.skills[stem(key)], book.label(key)
        sr = rank(key, ranks) if skill.is_broad else subskills[key]
        effects = [term for each in dict.fromkeys((skill.broad.key, key)) for term in held.effects.terms(f"{each}.mr")]
        mr = total(f"{label} MR", given("Base", BASE_MR), *held.skill_terms("mr", key, skill), *effects)
        sn = lookup(f"{label} SN", second_nature, brief(sr), mr)
        if bonuses := [*held.skill_terms("sn", key, skill), *held.effects.terms(f"{key}.sn")]:
            sn = at_least(0, total(sn.label, renamed("By SR and MR", sn), *bonuses))
        return SkillLine(key, skill, label, sr, mr, sn, key in own)

    return KeyMap((key, line(key)) for key in sorted(keys, key=lambda key: book.places[stem(key)]))
