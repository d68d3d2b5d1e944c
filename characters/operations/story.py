"""A character's name, text and portrait."""

import hashlib

from characters.models import Character, Passage, Portrait
from characters.portraits import as_portrait
from rules.engine.problems import Refusal

from .boundary import writing


class TextConflict(Refusal):
    def __init__(self, saved: Passage) -> None:
        super().__init__("This text was changed somewhere else while you were writing")
        self.saved = saved


def rename(character: Character, name: str) -> None:
    with writing(character):
        character.name = name


def write_text(character: Character, key: str, text: str, *, version: int) -> None:
    """Save a text field, if nobody else has since the writer loaded `version` of it."""
    field = character.system.text_field(key)
    text = field.read(text)
    with writing(character):
        passage, _ = character.passages.get_or_create(key=field.key)
        if passage.text == text:
            return
        if passage.version != version:
            raise TextConflict(passage)
        passage.text = text
        passage.version += 1
        passage.save()


def set_portrait(character: Character, image: bytes) -> None:
    jpeg = as_portrait(image)  # Slow, so it is done before taking the lock.
    with writing(character):
        Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})
        character.portrait_tag = hashlib.sha256(jpeg).hexdigest()[:16]


def remove_portrait(character: Character) -> None:
    with writing(character):
        Portrait.objects.filter(character=character).delete()
        character.portrait_tag = ""
