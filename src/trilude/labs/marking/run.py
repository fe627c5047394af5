"""One run of `lab grade`: read and check all that can be, then mark, and then write."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count as numbers
from os.path import lexists, realpath
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from trilude.core.errors import InputError
from trilude.core.text import count, printable, quote
from trilude.labs.exercise import Lab
from trilude.labs.marking import adjustments, earlier, marksheet, matching, overview
from trilude.labs.marking.classroom import NO_WORK, Adjustment, Marks, Row, enrol
from trilude.labs.marking.earlier_gradebook import EarlierGradebook
from trilude.labs.marking.feedback.files import Feedback
from trilude.labs.marking.gradebook import Gradebook
from trilude.labs.marking.rosters import Roster
from trilude.labs.marking.work import Download, Student
from trilude.runtime.files import file_error, write_file
from trilude.runtime.outputs import Kind, check_output

if TYPE_CHECKING:
    from trilude.labs.marking.class_report.page import ClassReport


class Options(NamedTuple):
    """What `lab grade` was given."""

    submissions: Path
    config: Path | None = None
    sheet: Path | None = None
    feedback: Path | None = None
    report: Path | None = None
    adjust: Path | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    points: float | None = None
    due: datetime | None = None
    force: bool = False


class Outcome(NamedTuple):
    sheet: bytes
    summary: str
    problems: list[str]  #: what was not written or not settled


class Run:
    """Making one raises InputError for whatever would otherwise go wrong after the marking."""

    def __init__(self, lab: Lab, download: Download, options: Options) -> None:
        self._lab, self._options = lab, options
        self._check("sheet", marksheet.KIND)
        self._sheet = marksheet.Marksheet(lab, options.sheet)
        self._report = _report(lab, options.report) if options.report else None
        self._feedback = Feedback(lab, options.feedback) if options.feedback else None
        self._book, self._earlier_book, self._absent = None, None, []
        if options.roster and options.gradebook:
            roster = Roster(options.roster, options.column, download.system)
            download = matching.match(download, roster)
            self._absent = matching.absent(download, roster)
            self._book = Gradebook(roster, lab.points, options.points)
            self._earlier_book = EarlierGradebook(options.gradebook, roster, options.roster)
            self._check("gradebook", self._earlier_book.kind)
        self._download = download
        #: What the teacher should know of how the input was understood.
        self.notices = _about(lab, download, options.due)
        self.rows = self._enrolled(self._absent)
        self._sheet.check(self.rows, bool(options.adjust), options.force)
        if self._report:
            self._check("report", self._report.kind)
            self._report.check(self.rows, options.force)
        if self._feedback:
            self._check_feedback(self._feedback)

    def _check(self, option: str, kind: Kind, path: Path | None = None) -> None:
        """Hold an option's file, or one inside its folder, to the rule for every output."""
        options = self._options._asdict()
        path = path or options[option]
        # The gradebook is the roster with more marks in it, so --force may put it in its place.
        spared = {option, "roster"} if option == "gradebook" and options["force"] else {option}
        others = [v for name, v in options.items() if isinstance(v, Path) and name not in spared]
        if path:
            check_output(path, kind, options["force"], others)

    def _check_feedback(self, feedback: Feedback) -> None:
        if Path(realpath(feedback.path)).is_relative_to(realpath(self._options.submissions)):
            raise InputError(
                "Put --feedback outside SUBMISSIONS, or it will be taken for a student."
            )
        try:
            if not feedback.is_zip:
                feedback.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_error("write", feedback.path, error) from None
        for path in feedback.paths(self.rows):
            self._check("feedback", feedback.kind, path)

    def _enrolled(self, absent: list[Student]) -> list[Row]:
        """Return a row, with its adjustments, for each student who is to get a mark."""
        lab, options, works = self._lab, self._options, self._download.works
        known: dict[Student, bool] = {}
        for output in (self._feedback, self._report, self._sheet):
            known |= output.students if output else {}
        successors = earlier.successors(list(known), enrol(works))
        others = [each for each, row in zip(known, successors, strict=True) if row is None]
        rows = enrol(works, others)
        if not self._download.system:
            self._sheet.keep_lateness(rows)
        if options.adjust:
            lines = adjustments.read(options.adjust, options.due, self.notices.append)
            elsewhere = [student for student in others if known[student]]
            adjusted = adjustments.assign(
                lines, [row.student for row in rows], absent, elsewhere, self.notices.append
            )
        elif adjusted := self._sheet.adjustments(rows):
            whose = count(len(adjusted), "student")
            self.notices.append(printable(f"{options.sheet} keeps its adjustments, for {whose}."))
        rows += (
            Row(student, student.name, Marks("", [], [NO_WORK]), False, [])
            for student in absent
            if student in adjusted
        )
        for row in rows:
            row.settle(lab, adjusted.get(row.student, Adjustment()), options.due)
        return rows

    def finish(self) -> Outcome:
        """Write everything, now that the rows are marked."""
        lab, rows, book = self._lab, self.rows, self._book
        self._sheet.keep_similar(rows)
        if self._report:
            self._report.keep_similar(rows)
        results = [overview.result(lab, row, book) for row in rows]
        sheet, changes = self._sheet.updated(rows)
        files = {self._sheet.path: sheet} if self._sheet.path else {}
        accounts, problems = [], []
        if book and self._earlier_book:
            marked = {row.student for row in rows if row.score is not None}
            waiting = [s for s in (*self._absent, *(r.student for r in rows)) if s not in marked]
            carried = self._earlier_book.marks(waiting, lab.points / book.total)
            filled = book.fill([*rows, *carried])
            files[self._earlier_book.path] = filled.content
            accounts.append(filled.report)
            if carried:
                accounts[-1] += f"\nIt keeps {count(len(carried), 'mark')} of an earlier run."
            if filled.unsettled:
                work = count(len(filled.unsettled), "submission")
                problems.append(f"The gradebook has no mark for {work}, listed above with why.")
        if self._report:
            files[self._report.path] = self._report.updated(rows, results, self.notices + accounts)
        if self._feedback:
            stating = partial(overview.stated, lab, book)
            letters, advice = self._feedback.updated(rows, self._download.system, stating)
            files |= letters
            accounts.append(advice)
        problems += filter(None, (_keep(path, content) for path, content in files.items()))
        summary = "\n\n".join(filter(None, [overview.as_text(lab, results), changes, *accounts]))
        return Outcome(sheet, summary, problems)


def _report(lab: Lab, path: Path) -> "ClassReport":
    from trilude.labs.marking.class_report.page import (
        ClassReport,  # Jinja and Pygments are slow to load
    )

    return ClassReport(lab, path)


def _about(lab: Lab, download: Download, due: datetime | None) -> list[str]:
    """Say how the download was understood, and list every file that is nobody's."""
    works = download.works
    students = count(sum(len(work.students) for work in works), "student")
    notices = [f"Recognised {download.description}: {students}."]
    timed, told = any(work.time for work in works), any(work.late for work in works)
    if due and not timed and not any(work.overdue for work in works):
        notices.append("This download has no times, so --due changes nothing.")
    elif timed and not due and not told:
        aim = "charge for lateness" if lab.late_percent else "be told which are late"
        notices.append(f"To {aim}, add --due 'YYYY-MM-DD HH:MM'.")
    elif lab.late_percent and not timed and not told:
        notices.append("Nothing in this download is known to be late, so nobody is charged.")
    nameless = [quote(work.students[0].name, 200) for work in works if work.nameless]
    for heading, items in (
        (
            "These files belong to no student, and were left out:",
            [f"'{e}'" for e in download.strays],
        ),
        ("Nothing says whose these are, so each has a row under this name:", nameless),
    ):
        if items:
            notices.append("\n  ".join([heading, *items]))
    return notices


def _keep(path: Path, content: bytes) -> str | None:
    """Write a file. If that fails, as while Excel has it open, write one beside it and say so."""
    try:
        write_file(path, content)
    except InputError as error:
        with suppress(InputError, OSError):
            paths = (path.with_stem(f"{path.stem} ({number})") for number in numbers(2))
            other = next(each for each in paths if not lexists(each))
            other.touch(0o600, exist_ok=False)  # the marks may have been private
            try:
                write_file(other, content)
            except InputError:
                other.unlink()
                raise
            instead = f"Its content is in {printable(str(other))} instead."
            return f"{error} Is it open in another program? {instead}"
        return str(error)
    return None
