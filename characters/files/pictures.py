"""A portrait as a file carries it."""

from base64 import b64decode, b64encode

from characters.portraits import as_portrait, is_portrait
from rules.engine.problems import Refusal

MOST_PIXELS = 4_000_000
"""Far fewer than in an upload, since one campaign file can hold hundreds."""


def write_portrait(jpeg: bytes) -> str:
    return b64encode(jpeg).decode()


def read_portrait(written: str) -> bytes:
    try:
        picture = b64decode("".join(written.rpartition(",")[2].split()), validate=True)
    except ValueError:
        raise Refusal("The portrait is not in base 64") from None
    # Each encoding blurs a JPEG a little more, so one of our own is kept as it is.
    return picture if is_portrait(picture) else as_portrait(picture, MOST_PIXELS)
