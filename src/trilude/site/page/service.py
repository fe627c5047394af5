"""The line between a worker's JavaScript and its Python. Only JSON crosses it."""

import json
import random
from base64 import b64encode
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any, NamedTuple

from trilude.core.errors import TriludeError


class Page(NamedTuple):
    """What Python can do to the page."""

    tell: Callable[[str, object], None]  #: sends an event, by its name and with a value
    next_line: Callable[[], Any]  #: returns a promise of the next line that is typed


def plain(value: Any) -> Any:
    """Turn a value into JSON's types. Dataclasses and named tuples keep their fields' names."""
    if type(value) in (tuple, list):  # first, since most of a board is these
        return [each if type(each) in (int, str) else plain(each) for each in value]
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    return [*map(plain, value)]


def preload(role: str) -> None:
    """Import what a worker will need, before the snapshot that its later starts begin from."""
    for name in getattr(import_module(f"{__package__}.{role}"), "PRELOADED", ()):
        import_module(name)


def connect(
    role: str, tell: Callable[[str, str], None], next_line: Callable[[], Any]
) -> Callable[[str, str, float | None], str]:
    """Return a function that calls a method, by name, of the `Service` in the module `role`."""
    random.seed()  # or every start from one snapshot would draw the same numbers
    page = Page(lambda name, value: tell(name, json.dumps(plain(value))), next_line)
    service = import_module(f"{__package__}.{role}").Service(page)

    def serve(name: str, values: str, at: float | None = None) -> str:
        if at is not None:
            service.set_time(at)
        try:
            return json.dumps({"value": plain(getattr(service, name)(*json.loads(values)))})
        except TriludeError as error:
            return json.dumps({"refusal": str(error)})

    return serve
