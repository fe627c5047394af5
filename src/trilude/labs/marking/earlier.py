"""Telling which students of an earlier run are marked again in this one."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from trilude.core.errors import InputError
from trilude.core.text import count, printable
from trilude.labs.marking.classroom import Row
from trilude.labs.marking.matching import Directory
from trilude.labs.marking.work import Student, tidy


def _name(student: Student) -> str:
    return printable(" ".join(tidy(student.name).split()))


def _id(student: Student) -> str:
    """A spreadsheet may have turned `007` into `7`."""
    return re.sub(r"^0+(?=\d+$)", "", student.id.strip().casefold())


def successors(earlier: Sequence[Student], rows: Sequence[Row]) -> list[Row | None]:
    """Return for each earlier student the row that takes their place, if there is one.

    The names must agree. So must the IDs, unless one is missing and the name is nobody else's.
    """
    waiting = defaultdict(list)
    for row in rows:
        waiting[_name(row.student), _id(row.student)].append(row)
    found = [
        same.pop(0) if (same := waiting[_name(student), _id(student)]) else None
        for student in earlier
    ]
    left, right = defaultdict(list), defaultdict(list)
    for at, student in enumerate(earlier):
        left[_loosely(student)].append(at)
    for row in rows:
        right[_loosely(row.student)].append(row)
    for name, (at, *namesakes) in left.items():
        if not namesakes and len(right[name]) == 1:
            ids = {_id(earlier[at]), _id(right[name][0].student)} - {""}
            found[at] = right[name][0] if len(ids) < 2 else None
    # The download, the roster and a lone file may each spell the name in their own way.
    taken = {id(row) for row in found}
    free = {row.student: row for row in rows if id(row) not in taken}
    named = Directory(free).named
    for at, student in enumerate(earlier):
        if found[at] is None:
            both = [each for each in named(student.name) if each in named(student.id)]
            found[at] = free.pop(both[0], None) if len(both) == 1 else None
    return found


def _loosely(student: Student) -> str:
    return re.sub(r"^0+(?=\d+$)", "", _name(student).casefold())


def for_another_lab(path: Path, others: int) -> InputError:
    """Refuse a file whose other students' marks cannot stand beside this run's."""
    return InputError(
        f"{printable(str(path))} has the marks of {count(others, 'other student')}, for other "
        "questions or points than these. Mark the whole class, choose another name, or add "
        "--force to replace it."
    )


def keep_similar(row: Row, earlier: Sequence[str], kept: Collection[str]) -> None:
    """Keep a row's likeness to those who are not in this run, as it cannot be checked again."""
    row.similar += [label for label in earlier if label in kept and label not in row.similar]
