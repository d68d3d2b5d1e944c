from uuid import UUID

from django.contrib.auth.models import AbstractUser

from characters.loading import evaluate
from characters.models import Character, TrackChange

from .boundary import writing


def change_track(character: Character, key: str, damage: int, *, actor: AbstractUser, token: UUID) -> TrackChange:
    """Take damage, or heal if it is negative, as far as the track allows. A repeat returns the first result."""
    with writing(character, "play"):
        if earlier := character.track_changes.filter(token=token).first():
            return earlier
        track = evaluate(character).track(key)
        amount = track.within_limits(track.damage + damage) - track.damage
        return character.track_changes.create(track=key, amount=amount, token=token, actor_id=actor.pk)
