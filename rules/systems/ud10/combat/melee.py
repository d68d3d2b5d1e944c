"""Who is in melee with whom. A blow begins it, and it lasts until one of the two gets away or goes down."""

from .scene import Scene


def engage(scene: Scene, one: str, other: str) -> None:
    for who, opponent in ((one, other), (other, one)):
        if opponent not in (engaged := scene[who].stance.engaged):
            scene.set(who, engaged=(*engaged, opponent))


def disengage(scene: Scene, who: str) -> None:
    for opponent in scene[who].stance.engaged:
        scene.set(opponent, engaged=tuple(each for each in scene[opponent].stance.engaged if each != who))
    scene.set(who, engaged=())
