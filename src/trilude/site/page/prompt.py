"""Python's prompt, with a student's files imported, and imported again after each edit."""

import ast
import codeop
import gc
import linecache
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from textwrap import dedent
from types import FunctionType, ModuleType
from typing import Any

from trilude.core.text import listing
from trilude.site.page.terminal import TYPED, Terminal

_PROMPTED = re.compile(r"\s*(?:>>>|\.\.\.)(?: |$)(.*)")


def _code_in(lines: list[str]) -> list[str]:
    """Take the prompts and the answers out of an example that was copied from the handout."""
    if not "".join(lines).lstrip().startswith(">>>"):
        return lines
    return [found[1] for found in map(_PROMPTED.match, lines) if found] or lines


class Prompt:
    def __init__(self, terminal: Terminal, folder: Path, files: Sequence[str]) -> None:
        self._terminal, self._folder, self._files = terminal, folder, files
        self._modules = [file.removesuffix(".py") for file in files]
        self._names: dict[str, Any] = {"__name__": "__console__"}
        self._imported: dict[str, Any] = {}

    def run(self) -> None:
        """Go on until `exit()`, or until the terminal raises."""
        sys.path.insert(0, str(self._folder))
        sys.dont_write_bytecode = True  # which would miss an edit within the same second
        print(f"Python, with all that is in {listing(self._files)}.")
        with suppress(SystemExit):
            self._import()
            while True:
                with self._reporting():
                    statements = self._read()
                    if self._terminal.edits:
                        self._renew()
                    exec(compile(ast.Interactive(statements), TYPED, "single"), self._names)

    def _read(self) -> list[ast.stmt]:
        """Read a statement that is typed line by line, or any number that are pasted."""
        lines: list[str] = []
        pasted = False
        while True:
            print("... " if lines else ">>> ", end="")
            entry = _code_in(self._terminal.read_lines())
            self._terminal.echo("\n... ".join(entry))
            lines += entry
            pasted |= len(entry) > 1
            source = dedent("\n".join(lines)) + "\n" * (len(entry) > 1)
            if codeop.compile_command(source, TYPED, "exec" if pasted else "single"):
                return ast.parse(source, TYPED).body

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Print an error as Python would, from the first line that is the student's."""
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            trace, theirs = error.__traceback__, (TYPED, str(self._folder))
            while trace and not trace.tb_frame.f_code.co_filename.startswith(theirs):
                trace = trace.tb_next
            text = "".join(traceback.format_exception(type(error), error, trace))
            print(text.replace(f"{self._folder}/", ""), end="")

    def _import(self) -> None:
        """Import all that the files have, but leave each name that the student has set here."""
        self._imported = {}
        for module in self._modules:
            with self._reporting(), suppress(SystemExit):
                exec(f"from {module} import *", self._imported)
        for name, value in self._imported.items():
            self._names.setdefault(name, value)

    def _renew(self) -> None:
        """Put the edited code in place of the old, and keep the student's variables."""
        while self._terminal.edits:
            file, text = self._terminal.edits.popitem()
            (self._folder / file).write_bytes(text.encode(errors="replace"))
        linecache.clearcache()
        for module in self._modules:
            sys.modules.pop(module, None)
        for name, value in self._imported.items():
            if self._names.get(name) is value:
                self._names.pop(name, None)
        earlier = dict(self._names)
        self._import()
        for name, value in earlier.items():
            if self._origin(value):
                del self._names[name]
                if successor := self._successor(value):
                    self._names[name] = successor
        for thing in gc.get_objects():
            if self._origin(type(thing)):
                with suppress(TypeError):  # the class is gone, or has other slots
                    object.__setattr__(thing, "__class__", self._successor(type(thing)))

    def _origin(self, value: object) -> list[str]:
        """Return the parts of a name such as `board.Board`, if this is one of the files' own."""
        path = ""
        if isinstance(value, ModuleType):
            path = value.__name__
        elif isinstance(value, FunctionType | type):
            path = f"{getattr(value, '__module__', '')}.{value.__qualname__}"
        return path.split(".") if path.partition(".")[0] in self._modules else []

    def _successor(self, value: object) -> Any:
        module, *names = self._origin(value)
        found = sys.modules.get(module)
        for name in names:
            found = getattr(found, name, None)
        return found
