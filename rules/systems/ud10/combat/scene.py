"""One step of a fight, while it is being put together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from rules.engine.combat import Line, Step
from rules.engine.dice import Die
from rules.engine.play import Outcome
from rules.engine.values import Value
from rules.engine.wording import rolled

from ..play.checks import roll_in
from .combatant import FRESH, Combatant, Cost, combatant
from .state import Blow, Morale, Opening, Skirmish, Ud10Fight, Ud10Step


class Scene:
    """The fight that it is given stays as it was. Tracks change only when the site applies the finished step."""

    def __init__(self, fight: Ud10Fight) -> None:
        self.fight = fight
        self._lines: list[Line] = []
        self._changes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def __getitem__(self, who: str) -> Combatant:
        return combatant(self.fight, who)

    @property
    def state(self) -> Skirmish:
        return self.fight.state

    @property
    def everyone(self) -> list[Combatant]:
        return [self[who] for who in self.fight.fighters]

    def change(self, **fields: object) -> None:
        self.fight = self.fight.with_state(self.state.but(**fields))

    def set(self, who: str, **fields: object) -> None:
        self.change(stances={**self.state.stances, who: self.state.stances.get(who, FRESH).but(**fields)})

    def pay(self, who: str, cost: Cost) -> None:
        """Whatever takes a move or an action also spoils an aim, and gives up what was left of the last action."""
        if cost is Cost.FREE:
            return
        stance = self[who].stance
        move, action = stance.move_spent or cost is not Cost.ACTION, stance.action_spent or cost is not Cost.MOVE
        self.set(who, move_spent=move, action_spent=action, is_idle=False, aim=None, follow_up=None)

    def ask(self, *questions: Blow | Morale | Opening) -> None:
        """They come before whatever was waiting already."""
        self.change(pending=(*questions, *self.state.pending))

    def answered(self) -> None:
        self.change(pending=self.state.pending[1:])

    def take(self, who: str, changes: Mapping[str, int]) -> None:
        self._changes[who].update(changes)

    def say(self, text: str, *about: Combatant, working: str = "", dice: tuple[Die, ...] = ()) -> None:
        """The working and the dice may hold the numbers of the first that it is about, and nobody else's."""
        ids = tuple(each.id for each in about)
        self._lines.append(Line(text, ids, working, dice, ids[:1] if working or dice else ()))

    def rolled(self, text: str, roller: Combatant, outcome: Outcome, terms: Iterable[Value], against: str = "") -> None:
        """Tell of a check, and take what it cost."""
        working = rolled(roll_in(outcome.memo).counted, *terms)
        self.say(text, roller, working=f"{working}, {against}" if against else working, dice=outcome.dice)
        self.take(roller.id, outcome.changes)

    def step(self) -> Ud10Step:
        changes = {who: dict(tracks) for who, tracks in self._changes.items() if tracks}
        return Step(self.state, tuple(self._lines), changes)
