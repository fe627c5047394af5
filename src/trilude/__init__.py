"""Mastermind, the sliding puzzle and Pyturis, each with a solver and a coach.

The public API is the names listed here, and what `trilude.mastermind`, `trilude.sliding` and
`trilude.pyturis` list in `__all__`.
"""

from typing import Any

from trilude.core.control import Control
from trilude.core.errors import Cancelled, IllegalMove, InputError, NoSolution, TriludeError
from trilude.core.lazy import lazy_names
from trilude.core.notes import Note

review: Any  # loaded on its first use, and typed in `ui.notebook`

__all__ = [
    "Cancelled",
    "Control",
    "IllegalMove",
    "InputError",
    "NoSolution",
    "Note",
    "TriludeError",
    "review",
]
__version__ = "0.1.0"
__getattr__ = lazy_names(__name__, {"review": ".ui.notebook"})
