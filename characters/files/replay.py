"""Evaluating a character file: its creation, then its ledger in order, by the same rules as the site."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rules.engine.advancement import LARGEST_AWARD, History
from rules.engine.build import Build, Pick
from rules.engine.custom_items import effects_question, summed
from rules.engine.effects import Effect
from rules.engine.equipment import GEAR, Equipment, Item
from rules.engine.evaluation import Evaluation
from rules.engine.inputs import Bonuses, answer, pairs
from rules.engine.keys import slug, tidy
from rules.engine.problems import Problem, Refusal, error, warning
from rules.engine.system import AnySystem
from rules.systems import find_system

from .content import with_content
from .reading import UnreadableFile
from .schema import AttachmentLine, CharacterFile, ItemLine, LedgerLine


@dataclass(frozen=True)
class Verdict:
    evaluation: Evaluation
    problems: tuple[Problem, ...]

    @property
    def is_legal(self) -> bool:
        return not any(problem.is_error for problem in self.problems)


def replay(file: CharacterFile) -> Verdict:
    """Whatever breaks a rule is left out and reported, so the rest of the sheet still stands."""
    try:
        system = find_system(file.system)
    except Refusal as refusal:
        raise UnreadableFile(str(refusal)) from None
    run = _Replay(system)
    for field in (file.model_extra or {}).keys() - {"schema"}:
        run.problems.append(error(field, f"“{field}” is not a field of a character file"))
    run.options(file)
    run.content(file)
    run.text(file)
    run.creation(file)
    for number, line in enumerate(file.ledger, start=1):
        with run.reporting("ledger", f"Entry {number}: "):
            run.ledger(number, line)
    run.items(file.items)
    run.adjustments(file)
    run.damage(file)
    run.problems += (warning("items", fault) for fault in run.now.gear_faults)
    return Verdict(run.now, tuple(run.problems))


class _Replay:
    def __init__(self, system: AnySystem) -> None:
        self.now = Evaluation(system, system.rules())
        self.problems: list[Problem] = []
        self.standing: list[tuple[Build, int]] = []
        """For each standing purchase, the build before it and what was paid."""

    @contextmanager
    def reporting(self, where: str, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(error(where, f"{prefix}{refusal}"))

    def options(self, file: CharacterFile) -> None:
        accepted: dict[str, object] = {}
        for key, value in file.options.items():
            with self.reporting("options"):
                if slug(key) in map(slug, accepted):
                    raise Refusal(f"“{key}” is given twice")
                self.now = replace(self.now, rules=self.now.system.rules(accepted | {key: value}))
                accepted[key] = value

    def content(self, file: CharacterFile) -> None:
        rules, faults = with_content(self.now.system, self.now.rules, file.content)
        self.now = replace(self.now, rules=rules)
        self.problems += (error("content", fault) for fault in faults)

    def adjustments(self, file: CharacterFile) -> None:
        effects, question = [], replace(self._effects(), label="Target")
        for number, line in enumerate(file.adjustments, start=1):
            with self.reporting("adjustments", f"Adjustment {number}: "):
                lines = pairs(question.read(f"{line.target} {line.amount:+d}"))
                effects += [Effect(line.reason or "The GM's adjustment", *pair) for pair in lines]
        self.now = replace(self.now, build=replace(self.now.build, adjustments=tuple(effects)))

    def _effects(self) -> Bonuses:
        return effects_question(self.now.system, self.now.rules, self.now.build)

    def creation(self, file: CharacterFile) -> None:
        for step in file.creation:
            with self.reporting("creation"):
                self.now.step(slug(step))
        # In the game's order, since what a step offers can depend on the steps before it.
        for step in self.now.steps:
            find = self.now.steps[step].find
            given = [pair for name, picks in file.creation.items() if slug(name) == step for pair in picks.items()]
            keys = [option.key if (option := find(tidy(key))) else tidy(key) for key, _ in given]
            picks = (Pick(step, key, amount) for key, (_, amount) in zip(keys, given, strict=True))
            self.now = replace(self.now, build=self.now.build.plus(picks))
        self.problems += self.now.problems
        self.now = replace(self.now, history=History(balance=self.now.opening_balance))

    def text(self, file: CharacterFile) -> None:
        text = {}
        for key, words in file.text.items():
            with self.reporting("text"):
                field = self.now.system.text_field(key)
                text[field.key] = field.read(words)
        self.now = replace(self.now, build=replace(self.now.build, text=text))

    def items(self, lines: Sequence[ItemLine]) -> None:
        items, effects = [], self._effects()
        for number, line in enumerate(lines, start=1):
            items.append(Item(line.name or line.key or ""))  # Stands, inert, if the line is refused.
            with self.reporting("items", f"Item {number}: "):
                items[-1] = read_item(self.now.rules.equipment, effects, line)
        self.now = replace(self.now, build=replace(self.now.build, items=tuple(items)))

    def ledger(self, number: int, line: LedgerLine) -> None:
        build, history = self.now.build, self.now.history
        if line.award is not None:
            if not 0 <= line.award <= LARGEST_AWARD:
                raise Refusal(f"an award must be from 0 to {LARGEST_AWARD}, not {line.award}")
            recent = () if line.session else history.since_session
            history = History(history.balance + line.award, history.earned + line.award, recent)
        elif line.order:
            if line.paid is not None and line.paid < 0:
                raise Refusal(f"what was paid cannot be negative ({line.paid})")
            offer = self.now.quote(line.order, line.paid)
            price = offer.price.amount
            paid = price if line.paid is None else line.paid
            if offer.blocked:
                raise Refusal(f"{offer.receipt}, at {self.now.system.currency.of(paid)}, was skipped. {offer.blocked}")
            if paid != price:
                message = f"Entry {number}: {paid} was paid for {offer.receipt}, but the rules' price is {price}"
                self.problems.append(warning("ledger", message))
            self.standing.append((build, paid))
            build = build.plus(offer.picks)
            history = History(history.balance - paid, history.earned, (*history.since_session, offer.key))
        elif self.standing:
            build, paid = self.standing.pop()
            history = History(history.balance + paid, history.earned, history.since_session[:-1])
        else:
            raise Refusal("there is no purchase to undo")
        self.now = replace(self.now, build=build, history=history)

    def damage(self, file: CharacterFile) -> None:
        damage = {}
        for key, amount in file.damage.items():
            with self.reporting("damage"):
                track = self.now.track(slug(key))
                if amount < 0:
                    raise Refusal(f"Damage to {track.maximum.label} cannot be negative ({amount})")
                damage[track.key] = track.within_limits(amount)
                if damage[track.key] != amount:
                    message = f"{track.maximum.label} can lose {damage[track.key]} at most, not {amount}"
                    self.problems.append(warning("damage", message))
        self.now = replace(self.now, damage=damage)


def read_item(equipment: Equipment, effects: Bonuses, line: AttachmentLine) -> Item:
    entry = equipment.entry(line.key) if line.key else Item("", equipment.kind(line.kind or GEAR).key)
    if line.kind and equipment.kind(line.kind).key != entry.kind:
        raise Refusal(f"{entry.name} is of the kind “{entry.kind}”, not “{line.kind}”")
    if line.quantity < 0:
        raise Refusal(f"the quantity of {line.name or entry.name} cannot be negative ({line.quantity})")
    fitted = line.attachments if isinstance(line, ItemLine) else []
    item = replace(
        entry,
        name=line.name or entry.name,
        stats=answer(equipment.kind(entry.kind).stats, {**entry.stats, **line.stats}),
        quantity=line.quantity,
        equipped=line.equipped,
        notes=entry.notes if line.notes is None else line.notes,
        attachments=tuple(read_item(equipment, effects, each) for each in fitted if each.quantity),
    )
    if line.effects is not None:
        written = "; ".join(f"{target} {amount:+d}" for target, amount in line.effects.items())
        item = replace(item, effects=summed(effects.read(written)))
    for attachment in item.attachments:
        equipment.check_fit(attachment, item)
    return item
