"""The questions that a teacher adds: reading them from a Python file, and checking an answer."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from inspect import isfunction
from itertools import zip_longest
from traceback import walk_tb
from typing import Any

from trilude.core.errors import InputError
from trilude.core.text import listing, printable, quote
from trilude.labs.child.values import Other, build, decode, encode
from trilude.labs.exercise import Ask, Case, Lab, Question, QuestionFile
from trilude.labs.judging import Comparison, Model, plain, wrong

#: Returns a lab with a file's questions added, under these names.
AddQuestions = Callable[[Lab, QuestionFile, Sequence[str]], Lab]


class _Check:
    """Compares results with the model's, and what is printed too if the model prints."""

    def __init__(self, model: Model, cases: list[Any], classes: Mapping[str, type]) -> None:
        """Try the model on each case. Raises ValueError, or whatever the model does."""
        if not cases:
            raise ValueError("it has no cases")
        calls, self._printed = [], []
        for case in cases:
            if not isinstance(case, tuple):
                raise ValueError(f"a case is a tuple of arguments: write ({case!r},) for {case!r}")
            calls.append(Case(tuple(map(_sendable, case))))
            arguments = [build(_sendable(argument), classes) for argument in case]
            with redirect_stdout(io.StringIO()) as output:
                _sendable(model(*arguments))
            if tuple(map(_sendable, arguments)) != calls[-1].arguments:
                raise ValueError("it changes an argument, which an answer may not do")
            self._printed.append(output.getvalue())
        self._results = Comparison(model, lambda: calls, {}, classes=classes)
        with redirect_stdout(io.StringIO()):
            _ = self._results.answers  # now, since marking goes on in several threads

    def __call__(self, ask: Ask) -> None:
        trials = ask(self._results.batch)
        self._results.judge(trials)
        for trial, printed in zip(trials, self._printed, strict=False):
            if "".join(printed.split()) not in "".join(plain(trial.output).split()):
                raise wrong(trial, repr(printed), repr(trial.output), None, "prints the wrong text")


def _sendable(value: Any) -> Any:
    """Return a value as it would arrive from the child. Raises ValueError if some would be lost."""
    arrived = decode(encode(value))
    if _lost(value, arrived):
        raise ValueError(
            f"{quote(repr(value), 40)} cannot be checked. Use numbers, text of up to 200 "
            "characters, lists, tuples, sets and dicts of up to 2,000 items, or the lab's classes"
        )
    return arrived


def _lost(value: Any, arrived: Any) -> bool:
    if isinstance(arrived, Other):
        return True
    if isinstance(value, list | tuple | dict | set | str):
        return bool(value != arrived)
    return False


@contextmanager
def _lab_importable(lab: Lab) -> Iterator[None]:
    """Let a teacher's file import the lab's modules by the names that students know."""
    names = [file.removesuffix(".py") for file in lab.files]
    before = {name: sys.modules[name] for name in names if name in sys.modules}
    sys.modules.update({name: import_module(f"{lab.package}.{name}") for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]
        sys.modules.update(before)


def with_questions(lab: Lab, file: QuestionFile, numbers: Sequence[str] = ()) -> Lab:
    """Return the lab with a file's questions added. Raises InputError, which names the line.

    `numbers` are the names that they were given before, when hidden questions were counted too.
    """
    names: dict[str, Any] = {"__name__": "questions"}
    line, subject = 0, ""
    try:
        with _lab_importable(lab):
            with redirect_stdout(io.StringIO()):
                exec(compile(file.source, file.name, "exec"), names)
            models = [
                each for each in names.values() if isfunction(each) and hasattr(each, "asked")
            ]
            if not models:
                raise ValueError("it has no function that is marked with @question")
            for model, number in zip_longest(dict.fromkeys(models), numbers):
                line, subject = model.__code__.co_firstlineno, f"in {model.__name__}, "
                added = _question(lab, model, file, number)
                lab = lab._replace(questions=(*lab.questions, added))
    except (Exception, SystemExit) as error:
        frames = [at for f, at in walk_tb(error.__traceback__) if f.f_code.co_filename == file.name]
        reason = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            frames, reason = [error.lineno or 0], error.msg
        line = frames[-1] if frames else line
        place = f"{file.name}, line {line}" if line else file.name
        raise InputError(printable(f"{place}: {subject}{reason}.")) from None
    return lab


def _question(lab: Lab, model: Any, source: QuestionFile, number: str | None) -> Question:
    cases, file = model.asked
    name = number or f"Q{lab.questions[-1].number + 1}"
    same = [question.file for question in lab.questions if question.function == model.__name__]
    file = file or (same or lab.files)[0]
    if file not in lab.files:
        raise ValueError(f"the file must be {listing(lab.files, 'or')}, not {quote(file)}")
    check = _Check(model, cases, {made.__name__: made for made in lab.classes})
    return Question(name, file.removesuffix(".py"), model.__name__, check, added_by=source)
