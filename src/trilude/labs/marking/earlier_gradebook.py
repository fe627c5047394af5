"""A gradebook that an earlier run filled in: knowing it for ours, and keeping its marks."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from trilude.core.errors import InputError
from trilude.labs.marking.adjustments import number_in
from trilude.labs.marking.rosters import Roster
from trilude.labs.marking.sheets import Sheet
from trilude.labs.marking.work import Student
from trilude.runtime.outputs import Kind

#: A row is known by its first cells, since a later export may differ in the rest.
_KEY_CELLS = 3


class Carried(NamedTuple):
    student: Student
    score: float


class EarlierGradebook:
    """Nothing in a gradebook says that we wrote it. It is ours if it is the roster, with marks."""

    def __init__(self, path: Path, roster: Roster, roster_path: Path) -> None:
        self.path, self._roster = path, roster
        self.kind = Kind(f"a gradebook made from {roster.sheet.name}", lambda _: bool(self._cells))
        self._cells: dict[int, str] = {}  #: what it has in the marks' column, by the roster's row
        self._same_column = self._newer = False
        if path.is_file():
            with suppress(InputError, OSError):
                self._newer = path.stat().st_mtime >= roster_path.stat().st_mtime
                self._read(Sheet(path).rows)

    def _read(self, rows: list[list[str]]) -> None:
        roster, column = self._roster, self._roster.column

        def key(row: list[str]) -> tuple[str, ...]:
            return tuple(filter(None, (row[:column] + row[column + 1 :])[:_KEY_CELLS]))

        def cell(row: list[str]) -> str:
            return "".join(row[column : column + 1])

        head = [] if roster.head is None else roster.sheet.rows[roster.head]
        titles = next((row for row in rows if key(row) == key(head)), None) if head else []
        if titles is None or set(titles[:column] + titles[column + 1 :]) - {*head}:
            return
        self._same_column = not head or cell(titles) == roster.title
        keys = Counter(map(key, rows))
        earlier = {key(row): cell(row) for row in rows if keys[key(row)] == 1}
        people = {person.row: key(roster.sheet.rows[person.row]) for person in roster.people}
        cells = {at: earlier[each] for at, each in people.items() if each in earlier}
        words = [at for at in cells if cells[at] and number_in(cells[at]) is None]
        own_words = any(cells[at] != roster.cell(at, column) for at in words)
        if 2 * len(cells) >= len(people) and not own_words:
            self._cells = cells

    def marks(self, students: Iterable[Student], scale: float) -> list[Carried]:
        """Return the marks, times `scale`, that it has for these students and the roster lacks.

        A roster that was exported after it was written has the last word on each of its marks.
        """
        found = []
        for student in students:
            if student.person and self._same_column:
                at = student.person.row
                listed = number_in(self._roster.cell(at, self._roster.column))
                mark = number_in(self._cells.get(at, ""))
                if mark is not None and mark != listed and (listed is None or self._newer):
                    found.append(Carried(student, mark * scale))
        return found
