"""The four kinds of question that a game can ask: for its options, an item's stats or an award."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .keys import LONGEST_NAME, one_line, slug
from .problems import Refusal

Answer = int | bool | str
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class _Question:
    key: str
    label: str
    hint: str = field(default="", kw_only=True)

    def show(self, answer: Answer) -> str:
        return {True: "on", False: "off"}[answer] if isinstance(answer, bool) else str(answer)


@dataclass(frozen=True)
class Integer(_Question):
    default: int = 0
    least: int = 0
    most: int = 999

    def read(self, raw: object) -> int:
        try:
            number = int(str(raw))
        except ValueError:
            raise Refusal(f"{self.label} must be a whole number, not “{raw}”") from None
        if not self.least <= number <= self.most:
            raise Refusal(f"{self.label} must be from {self.least} to {self.most}, not {number}")
        return number


@dataclass(frozen=True)
class Choice(_Question):
    choices: Mapping[str, str]
    """Each answer's key and label. The first is the default."""

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def show(self, answer: Answer) -> str:
        return self.choices[str(answer)]

    def read(self, raw: object) -> str:
        if (answer := slug(str(raw))) not in self.choices:
            raise Refusal(f"{self.label} must be one of {', '.join(self.choices)}, not “{raw}”")
        return answer


@dataclass(frozen=True)
class YesNo(_Question):
    default: bool = False

    def read(self, raw: object) -> bool:
        if (answer := _TRUTHS.get(str(raw).strip().casefold())) is None:
            raise Refusal(f"{self.label} must be true or false, not “{raw}”")
        return answer


@dataclass(frozen=True)
class Text(_Question):
    default: str = ""
    longest: int = LONGEST_NAME

    def read(self, raw: object) -> str:
        if len(answer := one_line(str(raw))) > self.longest:
            raise Refusal(f"{self.label} can be {self.longest} characters long at most")
        return answer


Question = Integer | Choice | YesNo | Text


class Answers(dict[str, Answer]):
    """Checked answers, one for each question asked."""

    def number(self, key: str) -> int:
        return int(self[key])

    def word(self, key: str) -> str:
        return str(self[key])


def answer(questions: Iterable[Question], given: Mapping[str, object]) -> Answers:
    """Check `given` against the questions, and fill in the defaults."""
    asked = {question.key: question for question in questions}
    answers = Answers({key: question.default for key, question in asked.items()})
    for key, raw in given.items():
        if (question := asked.get(slug(key))) is None:
            raise Refusal(f"“{key}” is unknown here (known: {', '.join(asked) or 'none'})")
        answers[question.key] = question.read(raw)
    return answers
