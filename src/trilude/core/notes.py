"""Telling the user how an input was read, where it could have meant something else.

A note is a Python warning, so no reader needs a way to hand it back. The command line prints it as
a plain sentence.
"""

import sys
import warnings
from typing import Any


class Note(UserWarning):
    """Part of an input was passed over, or had two readings."""


def note(sentence: str) -> None:
    """Issue a `Note`, in the name of the code that called Trilude."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("trilude."):
        frame, level = frame.f_back, level + 1
    warnings.warn(sentence, Note, stacklevel=level)


def print_notes() -> None:
    """From now on, print each different note on stderr, without Python's file and line."""
    show = warnings.showwarning

    def plainly(message: Warning | str, category: type[Warning], *more: Any, **named: Any) -> None:
        if category is Note:
            print(message, file=sys.stderr)
        else:
            show(message, category, *more, **named)

    warnings.showwarning = plainly
    warnings.simplefilter("default", Note)
