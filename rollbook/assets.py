import zlib
from importlib import metadata
from pathlib import Path


def fingerprint(folder: Path) -> str:
    """Changes when a file in the folder does, or the htmx that is served beside them."""
    checksum = zlib.crc32(metadata.version("django-htmx").encode())
    for file in sorted(each for each in folder.rglob("*") if each.is_file()):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"
