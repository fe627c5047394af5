"""`trilude solve mastermind`, each run in a process of its own, which loads the cached kernels."""

import json
import subprocess

import pytest

from tests.running import COMMAND, json_lines, trilude

SOLVE = ("solve", "mastermind")


def test_the_assistant_lists_few_codes_and_the_best_guesses():
    done = trilude(*SOLVE, "1123=bw", "1445=-", env={"PYTHONIOENCODING": "ascii"})
    assert done.stdout.startswith("20 codes fit: 2233 2263")
    assert "Guess 2663. It is proven optimal." in done.stdout
    assert "2663       2.400     11           3  3.31  yes" in done.stdout


def test_the_assistant_as_json():
    (advice,) = json_lines(*SOLVE, "--json")
    assert (advice["candidates"], advice["guess"], advice["optimal"]) == (1296, [1, 1, 2, 3], True)
    assert advice["choices"][0]["total"] == 5625


def test_the_largest_game_says_that_it_is_not_exact():
    done = trilude(*SOLVE, "--pegs", 8, "--colors", 10)
    assert done.stdout.startswith("100,000,000 codes fit.")
    assert "not proven optimal" in done.stdout
    assert "~ marks an estimate" in done.stdout


def test_one_code_left():
    assert trilude(*SOLVE, "1111=bbbb").stdout == "1 code fits: the code is 1111.\n"


def test_a_contradiction_is_the_answer_no():
    done = trilude(*SOLVE, "1122=-", "3344=b", "1212=w", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "rows 1 and 3" in done.stderr


def test_all_draws_a_histogram_in_ascii_and_writes_both_trees(tmp_path):
    arguments = ("--all", "--strategy", "knuth", "--tree", "t.json", "--tree", "t.dot")
    done = trilude(*SOLVE, *arguments, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert "Total 5801 guesses, mean 4.4761, at most 5." in done.stdout
    assert f"      5      694  {'#' * 40}" in done.stdout
    assert json.loads((tmp_path / "t.json").read_text())["tree"]["guess"] == [1, 1, 2, 2]
    assert (tmp_path / "t.dot").read_text().startswith("digraph")


def test_the_tree_is_written_though_nobody_reads_the_output(tmp_path):
    command = [*COMMAND, *SOLVE, "--all", "--strategy", "simple", "--tree", tmp_path / "t.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert json.loads((tmp_path / "t.json").read_text())["total"] == 7471


def test_all_as_json():
    (tree,) = json_lines(*SOLVE, "--all", "--max-depth", 5, "--jobs", 2, "--json")
    assert (tree["total"], tree["max"], tree["optimal"]) == (5626, 5, True)
    assert sum(int(n) * codes for n, codes in tree["histogram"].items()) == 5626


def test_a_strategy_from_a_file_may_print(tmp_path):
    source = "print('hello')\ndef low(codes, rows):\n    print(rows)\n    return codes[0]\n"
    (tmp_path / "mine.py").write_text(source, encoding="utf-16")
    (tree,) = json_lines(*SOLVE, "--all", "--strategy", "mine.py:low", "--json", cwd=tmp_path)
    assert (tree["strategy"], tree["total"]) == ("low", 7471)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("def f(codes, rows):\n    return codes[9999]", "mine.py, line 2: IndexError"),
        ("def f(codes):\n    return codes[0]", "takes two arguments"),
        ("def f(:", "SyntaxError"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        ("g = 1", "has no function 'f'"),
    ],
)
def test_a_broken_strategy_gets_a_sentence(tmp_path, source, complaint):
    (tmp_path / "mine.py").write_text(source)
    done = trilude(*SOLVE, "--strategy", "mine.py:f", cwd=tmp_path)
    assert done.returncode == 2
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("1123", "A row is a guess and its score"),
        ("1123=bx", "is not a score"),
        ("--pegs 9", "from 2 to 8"),
        ("--strategy clever", "There is no strategy"),
        ("--strategy mine.py", "FILE.py:FUNCTION"),
        ("--strategy missing.py:f", "Cannot read missing.py"),
        ("--tree t.json", "--tree goes with --all"),
        ("--all --tree nowhere/t.json", "no such folder"),
        ("--all --first 12", "The first guess does not suit"),
        ("--all --pegs 8 --colors 10", "too many"),
        ("--pegs 8 --colors 10 --strategy optimal", "--time-limit"),
    ],
)
def test_bad_usage_is_explained(tmp_path, arguments, complaint):
    done = trilude(*SOLVE, *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


@pytest.mark.parametrize("name", ["tree.json", "tree.dot"])
def test_a_tree_replaces_only_a_tree_unless_forced(tmp_path, name):
    command = ("solve", "mastermind", "--all", "--pegs", 2, "--colors", 3, "--tree", name)
    (tmp_path / name).write_text("my thesis")
    refused = trilude(*command, cwd=tmp_path)
    assert (refused.returncode, (tmp_path / name).read_text()) == (2, "my thesis")
    assert trilude(*command, "--force", cwd=tmp_path).returncode == 0
    assert trilude(*command, "11=b", cwd=tmp_path).returncode == 0
