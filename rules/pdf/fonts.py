"""The typefaces, which are installed as packages."""

from importlib.resources import files
from pathlib import Path

_SANS = Path(str(files("font_source_sans_pro"))) / "files"
_SERIF = Path(str(files("font_source_serif_pro"))) / "files"

FONTS = {
    "sans": _SANS / "SourceSansPro-Regular.ttf",
    "sans-italic": _SANS / "SourceSansPro-It.ttf",
    "sans-semibold": _SANS / "SourceSansPro-Semibold.ttf",
    "serif-semibold": _SERIF / "SourceSerifPro-Semibold.ttf",
}
