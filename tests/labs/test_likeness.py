"""Copies are named, and answers that are merely alike are not."""

import ast
from pathlib import Path

from tests.labs.solutions import solution, write
from trilude.core.control import Control
from trilude.labs.checks import LABS
from trilude.labs.marking import likeness
from trilude.labs.marking.classroom import mark_class
from trilude.labs.marking.work import Student, Work
from trilude.labs.packing import entries_at
from trilude.labs.process import Process

LAB = LABS["mastermind"]
STARTER, COMMON = (solution("mastermind", starter)["mm.py"] for starter in (True, False))
OWN, TERSE = (
    (Path(__file__).parent / "right" / f"mastermind_{style}" / "mm.py").read_text()
    for style in ("beginner", "terse")
)


def disguised(source):
    """Rename the variables, drop the comments, and put the functions in the opposite order."""
    tree = ast.parse(source)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    variables = {name.id for name in names if isinstance(name.ctx, ast.Store)} - parameters
    for name in names:
        name.id = f"my_{name.id}" if name.id in variables else name.id
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    tree.body = [functions.pop() if isinstance(n, ast.FunctionDef) else n for n in tree.body]
    return ast.unparse(tree)


def pairs(*sources):
    starter = likeness.features(likeness.fingerprint([STARTER]))
    return list(likeness.alike([likeness.fingerprint([each], starter) for each in sources]))


def test_a_disguised_copy_is_found_among_answers_that_are_all_alike():
    assert pairs(OWN, disguised(OWN), TERSE, *[COMMON] * 20) == [(0, 1)]


def test_a_ring_is_found_and_so_is_a_copy_with_an_addition():
    padded = OWN + "\ndef unused(a):\n    return [a + 1 for _ in range(3)]\n"
    assert pairs(OWN, disguised(OWN), padded, *[COMMON] * 20) == [(0, 1), (0, 2), (1, 2)]


def test_starters_broken_files_and_a_class_of_one_mind_are_never_named():
    assert pairs(STARTER, STARTER, "def (", "def (", "", "", OWN, TERSE, COMMON) == []
    assert pairs(COMMON, COMMON, COMMON) == pairs(COMMON) == pairs() == []


def test_it_changes_no_mark_and_a_group_is_not_like_itself(tmp_path):
    def work(source, *names):
        folder = write(tmp_path / names[0], {"mm.py": source})
        return Work([Student(name) for name in names], list(entries_at(folder)))

    works = [work(OWN, "ann", "bob"), work(disguised(OWN), "cy"), work(TERSE, "di")]
    rows = mark_class(LAB, works, 1, Control(), Process)
    assert [(row.label, row.marks.score, row.similar) for row in rows] == [
        ("ann", 4, ["cy"]),
        ("bob", 4, ["cy"]),
        ("cy", 4, ["ann", "bob"]),
        ("di", 4, []),
    ]
