"""What a table can add to the starter setting, or put in its place."""

from .fields import FIELD
from .skills import SKILL
from .specialties import DISCIPLINE, FOCUS

KINDS = (FIELD, SKILL, FOCUS, DISCIPLINE)
