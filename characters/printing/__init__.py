"""What goes on paper, whether it comes from the database or from a file."""

from .printout import Layout, Printout

__all__ = ["Layout", "Printout"]
