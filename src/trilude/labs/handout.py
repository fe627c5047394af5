"""Writing a lab's folder, which needs only Python: the starters, two scripts and their zip."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from trilude.core.errors import InputError
from trilude.core.text import listing, printable
from trilude.labs import bundle, materials
from trilude.labs.course import for_students
from trilude.labs.exercise import Lab
from trilude.labs.starter import lab_files
from trilude.runtime.files import file_error

_WORKFLOW = ".github/workflows/classroom.yml"
_SCRIPTS = {
    "grader.py": (
        "Checks your answers: python3 grader.py [QUESTION ...]. No output means a pass.",
        "check",
    ),
    "__main__.py": ("Plays the game on your functions: python3 __main__.py", "play"),
}
_STEP = """\
      - name: {title}
        id: {id}
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: {title}
          command: python3 grader.py {name}
          timeout: 5
          max-score: {points}
"""


def handout_files(lab: Lab, roots: Iterable[str], solution: bool = False) -> dict[str, bytes]:
    """Return every file of the folder. `roots` are the modules that its scripts start from."""
    texts = lab_files(lab, solution)
    lab = lab if solution else for_students(lab)
    if not lab.required:
        raise InputError("Every question is hidden or dropped, so there is nothing to hand out.")
    script = materials.read("launcher.py.txt").replace("@ZIP@", bundle.NAME)
    for name, (purpose, command) in _SCRIPTS.items():
        texts[name] = script.replace("@PURPOSE@", purpose).replace("@COMMAND@", command)
    texts[_WORKFLOW] = _workflow(lab)
    return {name: text.encode() for name, text in texts.items()} | {
        bundle.NAME: bundle.build(lab, roots)
    }


def _workflow(lab: Lab) -> str:
    """Return a workflow for GitHub Classroom, with a step for each question, in whole points."""
    ids = {question: question.name.lower() for question in lab.required}
    steps = (
        _STEP.format(
            title=json.dumps(str(q)), id=ids[q], name=q.name, points=max(round(q.points), 1)
        )
        for q in ids
    )
    results = (
        f"          {each.upper()}_RESULTS: ${{{{ steps.{each}.outputs.result }}}}\n"
        for each in ids.values()
    )
    text = materials.read("classroom.yml.txt").replace("@STEPS@\n", "".join(steps))
    return text.replace("@RESULTS@\n", "".join(results)).replace("@IDS@", ",".join(ids.values()))


def write_files(files: dict[str, bytes], folder: Path) -> None:
    """Write all of these files or, if any is there already, none. Raises InputError."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise InputError(
            f"{printable(str(folder))} already has {listing(taken)}, so nothing was written. "
            "Choose a new folder."
        )
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise file_error("write", error.filename or folder, error) from None
