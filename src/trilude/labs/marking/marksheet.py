"""A class's marks as a CSV that a spreadsheet can safely open, and that lasts from run to run."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from trilude.core.errors import InputError
from trilude.core.text import count, listing, printable
from trilude.labs import report
from trilude.labs.exercise import Lab
from trilude.labs.grader import Verdict
from trilude.labs.marking import adjustments, earlier
from trilude.labs.marking.adjustments import number_in
from trilude.labs.marking.classroom import NO_WORK, Adjustment, Row
from trilude.labs.marking.sheets import Sheet
from trilude.labs.marking.work import Student
from trilude.runtime.outputs import Kind

#: Where a formula could begin. In much of Europe, Excel also splits cells at a semicolon.
_SIGN = r'(?=[\s"]*[-=+@＝＋－＠])'
_FORMULA, _GUARD = re.compile(f"(^|;){_SIGN}"), re.compile(f"(^|;)'{_SIGN}")
_QUESTION = re.compile(r"Q\d+")
_FIRST_RELEASED = ("name", "score", "out of", "files", "notes", "feedback")
_ADJUST = {title: f"adjust {title}" for title in Adjustment._fields}
#: These columns are there only if somebody has something in them.
_IF_USED = ("days late", "penalty", *_ADJUST.values())
#: How the grader's part of a `feedback` cell begins.
_FAILURE = re.compile(r"Q\d+ \w+ .*\.$|[A-Z]\w+: |The same goes for Q")

_MOST_DAYS = 10**4

_Cells = dict[str, str]


def _is_marksheet(path: Path) -> bool:
    return set(next(iter(Sheet(path).rows), ())) >= {*_FIRST_RELEASED}


KIND = Kind("a sheet of marks that Trilude wrote", _is_marksheet)


class Marksheet:
    """The sheet at `path`. Other students' rows, and the teacher's own columns, are kept."""

    def __init__(self, lab: Lab, path: Path | None) -> None:
        self._lab, self.path = lab, path
        self._titles: list[str] = []
        self._earlier: list[_Cells] = []
        if path and path.is_file():
            with suppress(InputError):  # it is not ours, and --force was given
                self._read(Sheet(path))

    def _read(self, sheet: Sheet) -> None:
        if set(sheet.rows[0]) >= {*_FIRST_RELEASED}:
            width = max(map(len, sheet.rows))
            for at, title in enumerate(sheet.rows[0] + [""] * (width - len(sheet.rows[0]))):
                named = title and title not in self._titles
                self._titles.append(title if named else f"{title or 'column'} {at + 1}")
            for at, row in enumerate(sheet.rows[1:], 1):
                texts = (_GUARD.sub(r"\1", sheet.text(at, n)) for n in range(len(row)))
                if any(row):
                    self._earlier.append(
                        dict.fromkeys([*self._titles, "id", "similar"], "")
                        | dict(zip(self._titles, texts, strict=False))
                    )

    @property
    def students(self) -> dict[Student, bool]:
        """The students that it has already, and whether each handed in work."""
        return {_student(cells): NO_WORK not in cells["notes"] for cells in self._earlier}

    def _paired(self, rows: Sequence[Row]) -> list[tuple[_Cells, Row | None]]:
        found = earlier.successors(list(map(_student, self._earlier)), rows)
        return list(zip(self._earlier, found, strict=True))

    def _is_this_labs(self) -> bool:
        totals = {number_in(cells["out of"]) for cells in self._earlier} - {None}
        questions = set(filter(_QUESTION.fullmatch, self._titles))
        same = questions == {question.name for question in self._lab.questions}
        return same and totals <= {round(self._lab.points, 4)}

    def check(self, rows: Sequence[Row], adjusted: bool, force: bool) -> None:
        """Raise InputError if it holds marks that can be neither kept nor made again."""
        if self.path and self._earlier and not self._is_this_labs():
            if (others := sum(row is None for _, row in self._paired(rows))) and not force:
                raise earlier.for_another_lab(self.path, others)
            if set(_ADJUST.values()) & set(self._titles) and not adjusted and not force:
                raise InputError(
                    f"{printable(str(self.path))} has adjustments, for other questions or points "
                    "than these. Give --adjust again, or add --force to drop them."
                )
            self._earlier = [cells for cells, row in self._paired(rows) if row]

    def adjustments(self, rows: Sequence[Row]) -> dict[Student, Adjustment]:
        """Return the adjustments that an earlier run made to these rows. Raises InputError."""
        found = {}
        for cells, row in self._paired(rows) if self._is_this_labs() else ():
            own = {title: cells.get(column, "") for title, column in _ADJUST.items()}
            if row and any(own.values()):
                place = printable(f"{self.path}, in the row of {row.label}")
                found[row.student] = adjustments.from_cells(own, place, None)
        return found

    def keep_lateness(self, rows: Sequence[Row]) -> None:
        """Let work that comes with no word of when it was handed in be as late as it was."""
        for cells, row in self._paired(rows) if self._is_this_labs() else ():
            if row and row.work and cells.get("late") and not (row.work.late or row.work.time):
                days = min(number_in(cells.get("days late", "")) or 0, _MOST_DAYS)
                row.work.late, row.work.overdue = True, timedelta(days=max(days, 0))

    def keep_similar(self, rows: Sequence[Row]) -> None:
        paired = self._paired(rows)
        kept = {label for cells, row in paired if not row for label in _labels(_student(cells))}
        for cells, row in paired:
            if row:
                earlier.keep_similar(row, cells["similar"].split("; "), kept)

    def updated(self, rows: Sequence[Row]) -> tuple[bytes, str]:
        """Return the file with these rows in it, and an account of what that changed."""
        new = {id(row): _cells(self._lab, row) for row in rows}
        kept, changed, replaced = [], [], []
        for old, row in self._paired(rows):
            if row is None:
                kept.append(old)
                continue
            cells = new[id(row)]
            if number_in(old["score"]) != number_in(cells["score"]):
                changed.append(
                    f"{row.label} ({old['score'] or 'none'} to {cells['score'] or 'none'})"
                )
            if notes := _keep_comments(old, cells):
                replaced.append(f"  {printable(row.label)}: {printable(notes)}")
            new[id(row)] = old | cells | {"id": cells["id"] or old["id"]}
        body = sorted([*new.values(), *kept], key=lambda cells: cells["name"].casefold())
        lines = []
        if kept:
            names = listing(cells["name"] for cells in kept)
            whose = names if len(kept) < 6 else count(len(kept), "other student")
            lines.append(printable(f"{self.path} keeps the earlier marks of {whose}."))
        paired = {id(row) for _, row in self._paired(rows)}
        if kept and (added := [row.label for row in rows if id(row) not in paired]):
            lines.append(f"New rows: {printable(listing(added))}.")
        if changed:
            lines.append(f"Marks that changed: {printable(listing(changed))}.")
        if replaced:
            lines += ["Earlier notes that were replaced:", *replaced]
        return self._as_csv(body), "\n".join(lines)

    def _as_csv(self, body: list[_Cells]) -> bytes:
        questions = [question.name for question in self._lab.questions]
        ours = ["name", *questions, *_FIRST_RELEASED[1:], "id", "late", "similar"]
        titles = ours + [title for title in _IF_USED if any(cells.get(title) for cells in body)]
        titles += [
            title
            for title in self._titles
            if title not in (*ours, *_IF_USED) and not _QUESTION.fullmatch(title)
        ]
        numeric = {*questions, "score", "out of", "penalty", _ADJUST["points"], _ADJUST["score"]}

        def written(title: str, text: str) -> str:
            if number_in(text) is not None and title in numeric:
                return text.replace(",", ".")
            if number_in(text) is not None and title not in ours:
                return text
            return as_text(text) if title in ours else "\n".join(map(as_text, text.splitlines()))

        sheet = io.StringIO()
        writer = csv.writer(sheet)
        writer.writerow(map(as_text, titles))
        writer.writerows([written(title, row.get(title, "")) for title in titles] for row in body)
        return sheet.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def as_text(cell: str) -> str:
    """Keep a cell to one line of text. An apostrophe stops a spreadsheet from running it."""
    # Only control codes are escaped: names do have no-break spaces and joiners in them.
    cell = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: printable(found[0]), cell)
    return _FORMULA.sub(r"\1'", cell)


def _student(cells: _Cells) -> Student:
    return Student(cells["name"], cells["id"])


def _labels(student: Student) -> tuple[str, str]:
    return student.name, f"{student.name} ({student.id})"


def _cells(lab: Lab, row: Row) -> _Cells:
    marks, adjustment = row.marks, row.adjustment
    earned = {v.question.name: _earned(v) for v in marks.verdicts if v.marked}
    failures = filter(None, map(str.strip, report.failures(marks.verdicts).split("\n")))
    due = adjustment.due
    return {
        "name": row.student.name,
        **{question.name: earned.get(question.name, "") for question in lab.questions},
        "score": _number(row.score),
        "out of": _number(lab.points),
        "files": marks.where,
        "notes": " ".join(marks.notes),
        "feedback": re.sub(":  +", ": ", " | ".join(failures)),
        "id": row.student.id,
        "late": "yes" if row.late else "",
        "similar": "; ".join(row.similar),
        "days late": _number(row.days_late if row.penalty else None),
        "penalty": _number(row.penalty or None),
        _ADJUST["points"]: _number(adjustment.points),
        _ADJUST["score"]: _number(adjustment.score),
        # A spreadsheet leaves a time with a `T` alone, and would put the day and month in doubt.
        _ADJUST["due"]: due.isoformat() if due else "",
        _ADJUST["comment"]: adjustment.comment,
    }


def _number(points: float | None) -> str:
    return "" if points is None else report.number(points)


def _earned(verdict: Verdict) -> str:
    return report.number(verdict.passed if verdict.question.optional else verdict.earned)


def _keep_comments(old: _Cells, new: _Cells) -> str:
    """Keep what a teacher typed beside our words, and return any notes that have to go."""
    same = all(
        number_in(old.get(q, "")) == number_in(new[q]) for q in new if _QUESTION.fullmatch(q)
    )
    if same and new["feedback"] in old["feedback"]:
        new["feedback"] = old["feedback"]
    else:
        added = [part for part in old["feedback"].split(" | ") if not _FAILURE.match(part)]
        new["feedback"] = " | ".join(filter(None, [new["feedback"], *added]))
    if same and old["files"] == new["files"] and new["notes"] in old["notes"]:
        new["notes"] = old["notes"]
    return "" if old["notes"] in new["notes"] else old["notes"]
