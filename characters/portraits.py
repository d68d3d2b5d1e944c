"""Turning an upload into a portrait. Only the pixels survive: no metadata, no location, no script."""

import hashlib
import io

from PIL import Image, ImageOps

from rules.engine.problems import Refusal

MOST_BYTES = 20 * 1024 * 1024
MOST_PIXELS = 64_000_000
LONGEST_SIDE = 20_000
SIZE = (480, 600)
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_ENOUGH_PIXELS = 8_000_000


def as_portrait(upload: bytes, most_pixels: int = MOST_PIXELS) -> bytes:
    if len(upload) > MOST_BYTES:
        raise Refusal(f"A portrait can be {MOST_BYTES // 1024**2} MB at most")
    try:
        with Image.open(io.BytesIO(upload), formats=FORMATS) as image:
            if image.width * image.height > most_pixels or max(image.size) > LONGEST_SIDE:
                raise Image.DecompressionBombError
            image.draft(None, (2 * max(SIZE),) * 2)  # Lets a large JPEG decode at a fraction of its size.
            picture = _eight_bit(ImageOps.exif_transpose(_thinned(image))).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(
            f"A portrait can have {most_pixels // 10**6} megapixels at most, and {LONGEST_SIDE:,} pixels on a side"
        ) from None
    except Exception:  # Pillow's decoders raise all manner of things for a damaged file.
        raise Refusal("That file is damaged, or is not a JPEG, PNG, WebP, GIF, AVIF or BMP picture") from None
    # Faces are usually above the middle.
    picture = ImageOps.fit(picture, SIZE, Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    flat = Image.new("RGB", SIZE, "white")
    flat.paste(picture, mask=picture)
    output = io.BytesIO()
    flat.save(output, "JPEG", quality=86, optimize=True)
    return output.getvalue()


def is_portrait(picture: bytes) -> bool:
    """Whether `as_portrait` could have made this: a sound JPEG of the right size, with nothing in it but pixels."""
    try:
        with Image.open(io.BytesIO(picture), formats=["JPEG"]) as image:
            segments = [name for name, _ in getattr(image, "applist", ())]
            if (image.size, image.mode, segments) != (SIZE, "RGB", ["APP0"]) or "progressive" in image.info:
                return False
            image.load()
    except Exception:  # As above.
        return False
    return len(picture) < 400_000 and picture.find(b"\xff\xd9") == len(picture) - 2


def tag_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:16]


def _thinned(image: Image.Image) -> Image.Image:
    """Every later step makes a copy, so a huge picture first drops pixels that a portrait would never miss."""
    scale = (_ENOUGH_PIXELS / (image.width * image.height)) ** 0.5
    if scale >= 1:
        return image
    return image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.NEAREST)


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow clips 16-bit greys to white, rather than scaling them."""
    return image.point(lambda level: level * (1 / 256)).convert("L") if image.mode == "I;16" else image
