"""`trilude lab grade` and `trilude lab gradescope`."""

import math
import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from trilude.core.errors import InputError
from trilude.core.text import count, printable, quote
from trilude.labs.checks import NAMES
from trilude.runtime.allowance import count_jobs
from trilude.ui.commands import jobs_option

if TYPE_CHECKING:
    from trilude.labs.marking.work import Download

_Command = TypeVar("_Command", bound=Callable[..., Any])
_INPUT = click.Path(dir_okay=False, path_type=Path)
_OUTPUT = click.Path(dir_okay=False, readable=False, path_type=Path)
_TIMES = ("%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M%z")


def _finite(context: click.Context, parameter: click.Parameter, points: float | None) -> Any:
    if points is not None and not math.isfinite(points):
        raise click.BadParameter(f"{points} is not a number of points.")
    return points


def _points_option(purpose: str) -> Callable[[_Command], _Command]:
    kind = click.FloatRange(min=0, min_open=True)
    return click.option("--points", type=kind, metavar="N", callback=_finite, help=purpose)


game_argument = click.argument("game", metavar="GAME", type=click.Choice(NAMES))
config_option = click.option(
    "--config", type=_INPUT, help="A TOML file that sets points, and drops or adds questions."
)
sandbox_option = click.option(
    "--no-sandbox",
    is_flag=True,
    help="Run students' code with all of your own rights, and with the libraries that you have.",
)


@click.command()
@game_argument
@click.argument("submissions", type=click.Path(path_type=Path))
@config_option
@click.option("--csv", "sheet", type=_OUTPUT, help="Write the marks here, and not to stdout.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Also write NAME.txt here for each student.",
)
@click.option("--roster", type=_INPUT, help="The course system's exported CSV, or a plain list.")
@click.option("--gradebook", type=_OUTPUT, help="Write the roster here, with its marks filled in.")
@click.option("--column", metavar="NAME", help="The assignment's column, or the start of its name.")
@_points_option("Scale the gradebook's marks to this, and not to the column's own total.")
@click.option(
    "--due",
    type=click.DateTime(_TIMES),
    metavar="'YYYY-MM-DD HH:MM'",
    help="The deadline, for a download that has times and does not say what is late.",
)
@jobs_option
@sandbox_option
def grade(
    game: str,
    submissions: Path,
    config: Path | None,
    sheet: Path | None,
    feedback: Path | None,
    roster: Path | None,
    gradebook: Path | None,
    column: str | None,
    points: float | None,
    due: datetime | None,
    jobs: int | None,
    no_sandbox: bool,
) -> int:
    """Mark a class. SUBMISSIONS is a folder or a zip, as the course system delivers it.

    The students' code runs in a sandbox, away from your files and the network.
    """
    from trilude.labs.checks import lab_for
    from trilude.labs.children import children
    from trilude.labs.course import configured
    from trilude.labs.marking import classroom, layouts, marksheet, matching
    from trilude.labs.marking.gradebook import Gradebook
    from trilude.labs.marking.rosters import Roster
    from trilude.labs.packing import Unpacker
    from trilude.runtime.progress import progress_bar

    if bool(roster) != bool(gradebook) or ((column or points) and not roster):
        raise click.UsageError(
            "Give both --roster and --gradebook, or neither and no --column or --points."
        )
    _check_outputs(
        submissions, sheet, gradebook, feedback, inputs=[config, submissions], roster=roster
    )
    lab = configured(lab_for(game), config)
    with Unpacker() as unpacker:
        download = layouts.read_download(lab, submissions, unpacker)
        listed = Roster(roster, column, download.system) if roster else None
        book = listed and Gradebook(listed, lab.points, points)
        download = matching.match(download, listed) if listed else download
        _announce(download, unpacker.problems, due)
        with progress_bar("Marking") as control, children(not no_sandbox, control) as start:
            rows = classroom.mark_class(lab, download.works, count_jobs(jobs), control, start, due)
    filled = book and book.fill(rows)
    outputs: dict[Path, str | bytes] = {sheet: marksheet.as_csv(lab, rows)} if sheet else {}
    if gradebook and filled:
        outputs[gradebook] = filled.content
    if feedback:
        outputs |= {feedback / name: text for name, text in marksheet.feedback_files(lab, rows)}
    mishaps = [mishap for path in outputs if (mishap := marksheet.keep(path, outputs[path]))]
    if not sheet:
        click.echo(marksheet.as_csv(lab, rows), nl=False)
    reports = [classroom.overview(lab, rows), *([filled.report] if filled else [])]
    print("\n\n".join(reports), file=sys.stdout if sheet else sys.stderr, flush=True)
    for mishap in mishaps:
        print(mishap, file=sys.stderr)
    return InputError.exit_status if mishaps or (filled and filled.unsettled) else 0


def _check_outputs(
    submissions: Path,
    sheet: Path | None,
    gradebook: Path | None,
    feedback: Path | None,
    inputs: list[Path | None],
    roster: Path | None,
) -> None:
    """Find out now, and not after the marking, what cannot be written or would overwrite."""
    from trilude.runtime.files import file_error

    for path, others in ((sheet, [*inputs, roster, gradebook]), (gradebook, inputs)):
        if path and not path.parent.is_dir():
            raise InputError(f"Cannot write {printable(str(path))}: its folder does not exist.")
        if path and any(other and other.resolve() == path.resolve() for other in others):
            raise InputError(f"{printable(str(path))} is named twice, and would be overwritten.")
    if feedback and feedback.resolve().is_relative_to(submissions.resolve()):
        raise InputError("Put --feedback outside SUBMISSIONS, or it will be taken for a student.")
    try:
        if feedback:
            feedback.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error("write", feedback or "", error) from None


def _announce(download: "Download", problems: list[str], due: datetime | None) -> None:
    """Say how the download was understood, and list every file that is nobody's."""
    students = count(sum(len(work.students) for work in download.works), "student")
    lines = [f"Recognised {download.description}: {students}.", *dict.fromkeys(problems)]
    if any(work.time for work in download.works) != bool(due):
        lines.append(
            "This download has no times, so --due changes nothing."
            if due
            else "To be told which are late, add --due 'YYYY-MM-DD HH:MM'."
        )
    if download.strays:
        lines += ["These files belong to no student, and were left out:"]
        lines += [f"  '{entry}'" for entry in download.strays]
    if nameless := [work.students[0].name for work in download.works if work.nameless]:
        lines += ["Nothing says whose these are, so each has a row under this name:"]
        lines += [f"  {quote(name, 200)}" for name in nameless]
    print("\n".join(lines), file=sys.stderr)


@click.command()
@game_argument
@click.argument("path", metavar="FILE.zip", type=_OUTPUT)
@config_option
@_points_option("Scale the lab to be worth this. By default, each required question is worth 1.")
def gradescope(game: str, path: Path, config: Path | None, points: float | None) -> None:
    """Build the autograder to upload to Gradescope."""
    from trilude.labs.checks import lab_for
    from trilude.labs.course import configured
    from trilude.labs.gradescope import build_zip
    from trilude.runtime.files import write_file

    if path.suffix.lower() != ".zip":
        raise InputError(
            f"Gradescope takes a .zip, and {printable(str(path))} is not named as one."
        )
    lab = configured(lab_for(game), config)
    write_file(path, build_zip(lab, points))
    worth = points or lab.points
    print(f"Wrote {printable(str(path))}. On Gradescope, set the autograder's points to {worth:g}.")
