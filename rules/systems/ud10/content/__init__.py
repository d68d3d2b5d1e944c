"""What a table can add to UD10, besides items."""

from .skill import SKILL
from .template import TEMPLATE

__all__ = ["SKILL", "TEMPLATE"]
