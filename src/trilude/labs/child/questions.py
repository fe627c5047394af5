"""Running a teacher's file of questions, to learn what each model answer gives.

All that comes of it is JSON, so a file that is not trusted can be run in the sandbox.
"""

import io
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from traceback import walk_tb
from types import FunctionType, ModuleType
from typing import Any

from trilude.labs.child.values import STANDS_FOR, Other, build, decode, encode


def read(name: str, source: str, modules: Mapping[str, str]) -> dict[str, Any]:
    """Return the file's `questions`, or else its `mistake`. `modules` are the lab's solution."""
    names: dict[str, Any] = {"__name__": "questions"}
    line, subject, questions = 0, "", []
    try:
        with _importable(modules) as classes, redirect_stdout(io.StringIO()):
            exec(compile(source, name, "exec"), names)
            functions = (each for each in names.values() if isinstance(each, FunctionType))
            models = [each for each in dict.fromkeys(functions) if hasattr(each, "asked")]
            if not models:
                raise ValueError("it has no function that is marked with @question")
            for model in models:
                line, subject = model.__code__.co_firstlineno, f"in {model.__name__}, "
                cases, file = vars(model)["asked"]
                if not cases:
                    raise ValueError("it has no cases")
                results = [_result(model, case, classes) for case in cases]
                questions.append((model.__name__, file, line, results))
    except (Exception, SystemExit) as error:
        frames = [at for f, at in walk_tb(error.__traceback__) if f.f_code.co_filename == name]
        reason = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            frames, reason = [error.lineno or 0], error.msg
        return {"mistake": (frames[-1] if frames else line, subject + reason)}
    return {"questions": questions}


def _result(model: Any, case: Any, classes: Mapping[str, type]) -> tuple[list[Any], Any, str]:
    """Return a case's arguments, the model's answer and what it prints."""
    if not isinstance(case, tuple):
        raise ValueError(f"a case is a tuple of arguments: write ({case!r},) for {case!r}")
    sent = [*map(_sendable, case)]
    arguments = [build(argument, classes) for argument in decode(sent)]
    with redirect_stdout(io.StringIO()) as output:
        answer = _sendable(model(*arguments))
    if [*map(_sendable, arguments)] != sent:
        raise ValueError("it changes an argument, which an answer may not do")
    return sent, answer, output.getvalue()


def _sendable(value: Any) -> Any:
    """Encode a value. Raises ValueError if some of it would be lost."""
    arrived = decode(encoded := encode(value))
    plain = isinstance(value, list | tuple | dict | set | str)
    if isinstance(arrived, Other) or (plain and value != arrived):
        shown = repr(value)
        raise ValueError(
            f"'{shown[:40]}{'...' * (len(shown) > 40)}' cannot be checked. Use numbers, text of up "
            "to 200 characters, lists, tuples, sets and dicts of up to 2,000 items, or the lab's "
            "classes"
        )
    return encoded


@contextmanager
def _importable(modules: Mapping[str, str]) -> Iterator[dict[str, type]]:
    """Let the file import the lab's modules by the names that students know. Yield its classes."""
    before = {name: sys.modules[name] for name in modules if name in sys.modules}
    defined: dict[str, Any] = {}
    try:
        for name, source in modules.items():
            module = sys.modules[name] = ModuleType(name)
            exec(source, vars(module))
            defined |= vars(module)
        yield {name: defined[name] for name in STANDS_FOR.values() if name in defined}
    finally:
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(before)
