"""Choosing where the installed commands run a student's code."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from trilude.core.control import Control
from trilude.labs.process import Process
from trilude.labs.runner import Start


@contextmanager
def children(sandboxed: bool, control: Control) -> Iterator[Start]:
    """Yield the way to start a child, which `control` can stop."""
    yield partial(Process, control=control)
