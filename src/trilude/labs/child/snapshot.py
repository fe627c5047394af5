"""Putting a student's variables back as they were, so that many calls can start from one game."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import partial
from random import Random
from types import FunctionType, ModuleType
from typing import Any

_Variable = tuple[Callable[[Any], None], Any]  # how to set it, and its value


def snapshot(modules: Iterable[dict[str, Any]]) -> Callable[[], None]:
    """Return a function that restores these modules' variables, and those of their classes."""
    # A generator that was wound back would deal the same code in every game.
    Random.__deepcopy__ = lambda self, memo: self  # type: ignore[attr-defined]
    variables = [each for names in modules for each in _variables(names) if _is_data(each[1])]
    saved = deepcopy(
        [value for _, value in variables]
    )  # as one, so that two names can share a list

    def restore() -> None:
        for (assign, _), value in zip(variables, deepcopy(saved), strict=True):
            assign(value)

    return restore


def _variables(names: dict[str, Any]) -> Iterator[_Variable]:
    for name, value in names.items():
        if name.startswith("__"):
            continue
        yield partial(names.__setitem__, name), value
        if type(value) in (type, FunctionType) and value.__module__ == names["__name__"]:
            for inner, held in vars(value).items():
                if not inner.startswith("__"):
                    yield partial(setattr, value, inner), held


def _is_data(value: Any) -> bool:
    if callable(value) or isinstance(value, ModuleType) or hasattr(type(value), "__get__"):
        return False
    try:
        deepcopy(value)
    except Exception:  # an open file, say, which then stays as it is
        return False
    return True
