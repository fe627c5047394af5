"""A loader for the grader, where nobody is at the keyboard."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from types import ModuleType
from typing import Any

from trilude.labs.child.console import Console
from trilude.labs.child.loader import Loader, Names, Step
from trilude.labs.child.player import Player
from trilude.labs.child.trouble import Halt


class _Reached(Halt):
    """The game has called the function that it was played for."""


class UnattendedLoader(Loader):
    """Has a `player` answer what a file asks while it loads, and what its game asks."""

    console: Console
    player: Player
    on_restart: Callable[[], None]
    _own: Any = None
    _wanted = ""  # the function at whose first call the game stops

    def play(self, module: str, mains: Collection[str]) -> bool:
        """Run the game, and again with another answer if one of the player's crashes it."""
        self.console.player = self.player
        return bool(self._retrying(lambda: self.run_game(module, mains), self._restart))

    def _restart(self) -> None:
        self.console.rewind()
        self.on_restart()

    def load_in_play(self, module: str, mains: Collection[str], function: str) -> Names:
        """Play until the game calls a function, or can go no further. Return the module then."""
        self._wanted, self._own = function, None
        try:
            with suppress(Exception, SystemExit, Halt):
                self.play(module, mains)
        finally:
            self._wanted, self.console.player = "", None
        if function not in self.loaded.get(module, ()):
            return self.load(module)
        for names in self.loaded.values():
            if names.get(function) is _stop:
                names[function] = self._own
        return self.loaded[module]

    def snapshot(self) -> Callable[[], None]:
        """Return a function that puts the student's global variables back as they are now."""
        saved = []
        for names in self.loaded.values():
            for name, value in names.items():
                if not (name.startswith("__") or callable(value) or isinstance(value, ModuleType)):
                    with suppress(Exception):  # an open file, say, which then stays as it is
                        saved.append((names, name, deepcopy(value)))

        def restore() -> None:
            for names, name, value in saved:
                names[name] = deepcopy(value)

        return restore

    def _execute(self, step: Step, names: Names) -> None:
        execute = partial(super()._execute, step, names)
        if self.console.player or step.may_fail:
            return execute()
        self.console.player = self.player
        try:
            self._retrying(execute)
        finally:
            self.console.player = None

    def _retrying(self, run: Callable[[], Any], restart: Callable[[], None] = lambda: None) -> Any:
        while True:
            self.player.begin()
            try:
                return run()
            except (ValueError, LookupError) as error:
                if not self.player.blame_last_answer(error):
                    raise
                restart()

    def _pause(self, *prompt: object) -> str:
        return self.console.pause(*prompt)

    def _running(self, name: str, steps: list[Step], names: Names) -> Iterator[Step]:
        for step in super()._running(name, steps, names):
            yield step
            if names.get(self._wanted, _stop) is not _stop:
                self._own, names[self._wanted] = names[self._wanted], _stop


def _stop(*arguments: object, **named: object) -> None:
    raise _Reached
