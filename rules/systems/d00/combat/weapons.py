"""Weapons in hand, on the ground, and out of shots. The book has no equipment, so these are all rulings."""

from ..attacks import Attack
from .checks import cannot_act
from .scene import Scene, instant
from .state import D00Action, D00Fight, D00Fighter, Stance

AN_ACTION = "An action"


def wielded(fighter: D00Fighter) -> list[Attack]:
    return [attack for attack in fighter.status.sheet.attacks if attack.weapon and not attack.is_stowed]


def in_hand(fight: D00Fight, fighter: D00Fighter) -> list[Attack]:
    return [attack for attack in wielded(fighter) if attack.key not in fight.state.stance(fighter.id).dropped]


def magazine(attack: Attack) -> int:
    """0 if shots are not counted. A bow, or any weapon of one shot, is readied as part of the attack."""
    shots = int(attack.weapon.stats.get("shots", 0)) if attack.weapon else 0
    return shots if shots > 1 else 0


def shots_left(stance: Stance, attack: Attack) -> int:
    return max(0, magazine(attack) - stance.fired.get(attack.key, 0))


def load(scene: Scene, who: str, attack: Attack, shots: int) -> None:
    scene.set_stance(who, fired={**scene.fight.state.stance(who).fired, attack.key: magazine(attack) - shots})


def reload(fight: D00Fight, fighter: D00Fighter, attack: Attack, group: str) -> D00Action:
    def does(scene: Scene) -> None:
        scene.count_action(fighter.id)
        load(scene, fighter.id, attack, magazine(attack))

    key, label, tells = f"{attack.key}.reload", f"Reload {attack.name}", f"reloads ({attack.name})"
    blocked = cannot_act(fight, fighter.id)
    return instant(fight, fighter, key, label, group, tells=tells, does=does, cost=AN_ACTION, blocked=blocked)


def pick_up(fight: D00Fight, fighter: D00Fighter, attack: Attack, group: str) -> D00Action:
    def does(scene: Scene) -> None:
        scene.count_action(fighter.id)
        scene.set_stance(fighter.id, dropped=fight.state.stance(fighter.id).dropped - {attack.key})

    key, label, tells = f"{attack.key}.pick-up", f"Pick up {attack.name}", f"picks up their weapon ({attack.name})"
    blocked = cannot_act(fight, fighter.id)
    return instant(fight, fighter, key, label, group, tells=tells, does=does, cost=AN_ACTION, blocked=blocked)
