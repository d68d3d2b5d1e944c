from collections.abc import Mapping
from dataclasses import dataclass, field

PAPERS = {"a4": "A4", "letter": "Letter"}


@dataclass(frozen=True)
class PrintJob:
    html: str
    css: str
    paper: str
    images: Mapping[str, bytes] = field(default_factory=dict)
    """JPEGs, which the HTML names as `asset:<key>`."""
