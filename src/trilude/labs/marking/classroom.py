"""Marking a whole class: each student's marks, and what went wrong most often."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from trilude.core.control import Control
from trilude.core.text import count, listing, printable
from trilude.labs import report
from trilude.labs.exercise import Files, Lab, sources
from trilude.labs.grader import Verdict, check
from trilude.labs.marking import likeness
from trilude.labs.marking.work import Student, Work
from trilude.labs.packing import Entry
from trilude.labs.runner import Start
from trilude.labs.starter import starter_files
from trilude.labs.submissions import Copy, find_copies

_MOST_MISTAKES = 10
_POLL_SECONDS = 0.1


class Marks(NamedTuple):
    """What became of one submission."""

    where: str  #: the files that were marked
    verdicts: list[Verdict]
    notes: list[str]  #: what was odd about the packing, and the grader's warnings

    @property
    def score(self) -> float | None:
        """The points earned, or None for work that could not be marked."""
        return report.score(self.verdicts)

    def feedback(self, lab: Lab) -> str:
        return "\n\n".join([*self.notes, report.summary(lab, self.verdicts)]) + "\n"


@dataclass
class Row:
    """One student's line of the mark sheet."""

    student: Student
    label: str  #: their name, with their ID if another student has the same
    marks: Marks
    late: bool
    similar: list[str]  #: the labels of those whose work is like theirs

    @property
    def score(self) -> float | None:
        """The final mark, or None for work that could not be marked."""
        return self.marks.score


def mark(lab: Lab, handed_in: Iterable[Entry], start: Start) -> tuple[Marks, Files]:
    """Mark one submission, and return the copy of the lab that counted: the best of them."""
    copies, notes = find_copies(lab, handed_in)
    results = []
    for copy in copies or [Copy("", {}, [])]:
        verdicts, warnings = check(lab, copy.files, start=start)
        results.append((Marks(copy.where, verdicts, notes + copy.notes + warnings), copy.files))
    return max(results, key=lambda result: _merit(result[0]))


def _merit(marks: Marks) -> tuple[float, bool, int]:
    """Rank a copy by the most that it may deserve, so a blank one never hides an unmarked one."""
    most = sum(v.earned if v.marked else v.question.points for v in marks.verdicts)
    return most, marks.score is not None, sum(verdict.answered for verdict in marks.verdicts)


def mark_class(
    lab: Lab,
    works: Sequence[Work],
    jobs: int,
    control: Control,
    start: Start,
    due: datetime | None = None,
) -> list[Row]:
    """Mark `jobs` submissions at a time. Threads suffice, as each waits on a process."""
    starter = likeness.features(likeness.fingerprint(starter_files(lab).values()))

    def mark_one(work: Work) -> tuple[Marks, likeness.Fingerprint]:
        control.check()
        marks, files = mark(lab, work.entries, start)
        own = sources({name: files[name] for name in lab.files if name in files})
        marks = marks._replace(notes=work.notes + marks.notes)
        return marks, likeness.fingerprint(own.values(), starter)

    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(mark_one, work) for work in works]
        for done, future in enumerate(futures):
            while wait([future], _POLL_SECONDS).not_done:
                control.report(f"Marked {done} of {len(futures)}", done / len(futures))
            future.result()  # an error ends the run now
    except BaseException:
        control.stop()  # so that each thread ends its process and removes its scratch folder
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    groups = _rows(works, [future.result()[0] for future in futures], due)
    for pair in likeness.alike([future.result()[1] for future in futures]):
        for own, other in (pair, pair[::-1]):
            for row in groups[own]:
                row.similar += [each.label for each in groups[other]]
    return sorted((row for rows in groups for row in rows), key=lambda row: row.label.casefold())


def _rows(works: Sequence[Work], marked: list[Marks], due: datetime | None) -> list[list[Row]]:
    """Return the rows of each submission: one for each member of a group."""
    names = Counter(student.name.casefold() for work in works for student in work.students)
    groups = []
    for work, marks in zip(works, marked, strict=True):
        late = work.late or bool(due and work.time and work.time.timestamp() > due.timestamp())
        rows = []
        for student in work.students:
            apart = names[student.name.casefold()] > 1 and student.id
            label = f"{student.name} ({student.id})" if apart else student.name
            rows.append(Row(student, label, marks, late, []))
        groups.append(rows)
    return groups


def overview(lab: Lab, rows: Sequence[Row]) -> str:
    """Say how many passed each question, and list the commonest mistakes."""
    scores = [row.marks.score for row in rows if row.marks.score is not None]
    mean = sum(scores) / max(len(scores), 1)
    lines = [
        f"Marked {count(len(scores), 'submission')}: {scores.count(lab.points)} with full marks, "
        f"and a mean of {mean:.1f} out of {report.number(lab.points)}.",
        "",
    ]
    passes = Counter(v.question for row in rows for v in row.marks.verdicts if v.passed)
    width = max(len(str(question)) for question in lab.questions)
    for question in lab.questions:
        optional = " (optional)" if question.optional else ""
        lines.append(f"{question!s:<{width}}  {passes[question]:>4} passed{optional}")
    mistakes = Counter(text for row in rows for text in _mistakes(row.marks))
    if mistakes:
        lines += ["", "Commonest mistakes, by number of students:"]
        lines += [f"{number:>4}  {text}" for text, number in mistakes.most_common(_MOST_MISTAKES)]
    for heading, labels in (
        (
            "Not marked, so mark these yourself",
            [row.label for row in rows if row.marks.score is None],
        ),
        ("See the notes on", [row.label for row in rows if row.marks.notes]),
        ("Late, which changes no mark", [row.label for row in rows if row.late]),
        ("Like another's, which changes no mark", [row.label for row in rows if row.similar]),
    ):
        if labels:
            lines += ["", f"{heading}: {printable(listing(labels))}."]
    return "\n".join(lines)


def _mistakes(marks: Marks) -> list[str]:
    """List one student's mistakes. One that stops a whole file counts once."""
    found = []
    for verdict in marks.verdicts:
        if failure := verdict.failure:
            subject = verdict.question.file if failure.whole_file else verdict.question
            found.append(f"{subject}: {failure.mistake.name if failure.mistake else 'other'}")
    return list(dict.fromkeys(found))
