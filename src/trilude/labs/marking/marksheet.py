"""A class's marks as a CSV that a spreadsheet can safely open, and as a file for each student."""

import csv
import io
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from trilude.core.errors import InputError
from trilude.core.text import printable
from trilude.labs import report
from trilude.labs.exercise import Lab
from trilude.labs.grader import Verdict
from trilude.labs.marking.classroom import Row
from trilude.runtime.files import write_file

#: Where a formula could begin. In much of Europe, Excel also splits cells at a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])')
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^(?=(?i:con|prn|aux|nul|com\d|lpt\d)$)')
_LONGEST_FILE_NAME = 60  # in characters, each of which may take four of a name's 255 bytes


def as_csv(lab: Lab, rows: Sequence[Row]) -> bytes:
    """Return a header and a row for each student, after the mark that tells Excel it is UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    names = [question.name for question in lab.questions]
    writer.writerow(
        ["name", *names, "score", "out of", "files", "notes", "feedback", "id", "late", "similar"]
    )
    for row in rows:
        marks = row.marks
        earned = {v.question.name: _cell(v) for v in marks.verdicts if v.marked}
        failures = filter(None, map(str.strip, report.failures(marks.verdicts).split("\n")))
        feedback = re.sub(":  +", ": ", " | ".join(failures))
        late, similar = "yes" if row.late else "", "; ".join(row.similar)
        words = (marks.where, " ".join(marks.notes), feedback, row.student.id, late, similar)
        writer.writerow(
            [
                as_text(row.student.name),
                *(earned.get(question, "") for question in names),
                "" if marks.score is None else report.number(marks.score),
                report.number(lab.points),
                *map(as_text, words),
            ]
        )
    return sheet.getvalue().encode("utf-8-sig")


def _cell(verdict: Verdict) -> str:
    return report.number(verdict.passed if verdict.question.optional else verdict.earned)


def as_text(cell: str) -> str:
    """Keep a cell to one line of text. An apostrophe stops a spreadsheet from running it."""
    # Only control codes are escaped: names do have no-break spaces and joiners in them.
    cell = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: printable(found[0]), cell)
    return _FORMULA.sub(r"\1'", cell)


def feedback_files(lab: Lab, rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each student's file. No two names differ only in case."""
    taken: set[str] = set()
    for row in rows:
        stem = _NOT_IN_A_FILE_NAME.sub("_", row.label)[:_LONGEST_FILE_NAME]
        name = next(name for name in _numbered(stem, ".txt") if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name, row.marks.feedback(lab)


def _numbered(stem: str, suffix: str) -> Iterator[str]:
    yield stem + suffix
    yield from (f"{stem} ({number}){suffix}" for number in count(2))


def keep(path: Path, content: str | bytes) -> str | None:
    """Write a file. If that fails, as while Excel has it open, write another and say so.

    Raises InputError only if nothing can be written anywhere.
    """
    try:
        write_file(path, content)
    except InputError as error:
        for folder in (path.parent, Path(tempfile.gettempdir())):
            with suppress(InputError, OSError):
                paths = (folder / name for name in _numbered(path.stem, path.suffix))
                other = next(each for each in paths if each != path and not each.exists())
                write_file(other, content)
                instead = f"Its content is in {printable(str(other))} instead."
                return f"{error} Is it open in another program? {instead}"
        raise
    return None
