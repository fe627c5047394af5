import signal
import subprocess
import sys

import pytest

from tests.running import COMMAND, json_lines, posix_only, trilude
from trilude import catalog

BAD_LINES = b"\n12\xc2\xb23\n\xff\xfe\n\x1b[31m\n" + b"7" * 10**6 + b"\n"
STARTS = {
    "mastermind": (["--code", "1213"], b"y\n", b"1213\n", "You won! My pattern was: [1, 2, 1, 3]"),
    "sliding": (["--board", "ABCDEFG_H"], b"", b"h\n", "All Right! You Win!!"),
    "pyturis": (["--seed", "1"], b"", b"wait 9999999\n", "Game over."),
}


def test_mastermind_follows_the_exercise():
    done = trilude("play", "mastermind", "--code", "1213", stdin="y\n4312\n" + "5555\n" * 9)
    lines = done.stdout.splitlines()
    assert lines[0] == "Welcome to Python Mastermind!"
    assert "Would you like to play a game? [y/n]" in done.stdout
    assert "Your score is: bww" in lines
    assert lines[-2:] == ["My pattern was: [1, 2, 1, 3]", "You lost. It was inevitable, really..."]
    assert done.returncode == 0


def test_declining_is_a_goodbye_and_no_loss():
    done = trilude("play", "mastermind", stdin="\nperhaps\nn\n")
    assert done.stdout.count("[y/n]") == 3
    assert done.stdout.endswith("Goodbye!\n")
    assert json_lines("history", "--json") == [[]]


def test_the_sliding_puzzle_follows_the_exercise():
    done = trilude("play", "sliding", "--board", "D F _/G C H/E A B", stdin="f\nC\n")
    assert done.stdout.split("input A-H: \n")[1:3] == [
        "D _ F\nG C H\nE A B\n",
        "D C F\nG _ H\nE A B\n",
    ]


@pytest.mark.parametrize("name", catalog.NAMES)
def test_bad_lines_cost_no_turn_in_line_mode(name):
    options, opening, finish, closing = STARTS[name]
    done = trilude(
        "play",
        name,
        *options,
        stdin=opening + BAD_LINES * 3 + finish,
        env={"PYTHONIOENCODING": "ascii"},
    )
    assert closing in done.stdout
    assert "\x1b" not in done.stdout
    assert len(done.stdout) < 5000
    assert done.stdout.count("too long") == 3


@pytest.mark.parametrize("name", catalog.NAMES)
def test_json_answers_each_line_with_one_and_stops_at_the_end(name):
    options, _, finish, _ = STARTS[name]
    first, *errors, last = json_lines(
        "play", name, *options, "--ui", "json", stdin=BAD_LINES + finish * 2
    )
    assert first["status"] == "playing"
    assert [list(error) for error in errors] == [["error"]] * 5
    assert last["status"] != "playing"


def test_json_keeps_the_code_secret_until_the_end():
    states = json_lines(
        "play", "mastermind", "--code", "1213", "--ui", "json", stdin="4312\n1213\n"
    )
    assert [state["code"] for state in states] == [None, None, [1, 2, 1, 3]]
    assert states[1]["rows"] == [{"guess": [4, 3, 1, 2], "black": 1, "white": 2}]


def test_a_pyturis_line_with_a_bad_word_changes_nothing():
    options = ["--pieces", "IO", "--board", "XXX....XXX", "--ui", "json"]
    _, error, after = json_lines("play", "pyturis", *options, stdin="left jump\ndrop\n")
    assert "jump" in error["error"]
    assert after["board"] == ["." * 10] * 20
    assert after["last_lock"] == {"lines": 1, "spin": "none"}
    assert after["piece"] == {"kind": "O", "cells": [[4, 20], [4, 21], [5, 20], [5, 21]]}


def test_the_computer_breaks_a_code_despite_a_wrong_score():
    rows = "1111=-\n2222=-\n3333=-\n4444=-\n5555=-\n6666=-\n"
    states = json_lines(
        "play", "mastermind", "--codebreaker", "--ui", "json", stdin=rows + "fix 6 bbbb\n"
    )
    assert states[5]["guess"] == [6, 6, 6, 6]
    assert states[6]["guess"] is None
    assert "6" in states[6]["contradiction"]
    assert (states[7]["status"], states[7]["code"]) == ("won", [6, 6, 6, 6])


def test_line_mode_gives_hints_and_solves():
    done = trilude("play", "sliding", "--board", "ABC/DEF/_GH", stdin="hint\nsolve\n")
    assert "Slide G" in done.stdout.split("input A-H:")[1]
    assert "The solver finishes it for you" in done.stdout
    assert done.stdout.endswith("G H _\nAll Right! You Win!!\n")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("mastermind --pegs 9", 2, "2<=x<=8"),
        ("mastermind --pegs 8 --no-repeats", 2, "at least 8 colours"),
        ("sliding --size 11x3", 2, "10x10"),
        ("sliding --board 213456780", 1, "Swap tiles A and B"),
        ("sliding --ui terminal", 2, "needs a terminal"),
        ("sliding --ui window --picture no-such.png", 2, "no-such.png"),
        ("pyturis --bot", 2, "--ui terminal or window"),
        ("pyturis --bot --ui json", 2, "--ui terminal or window"),
        ("pyturis --daily --seed 1", 2, "own seed"),
        ("chess", 2, "no game 'chess'"),
    ],
)
def test_bad_usage_is_refused_at_once(arguments, status, cause):
    done = trilude("play", *arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr


def test_with_no_display_the_window_points_to_the_terminal():
    done = trilude("play", "sliding", "--ui", "window", env={"SDL_VIDEODRIVER": "no-such-driver"})
    assert done.returncode == 2
    assert "--ui terminal" in done.stderr


@pytest.mark.parametrize("name", catalog.NAMES)
def test_starting_a_game_imports_nothing_heavy(name):
    done = trilude("play", name, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "trilude.core.session" in imported
    assert not imported & {"numpy", "numba", "pygame", "rich", "blessed", "PIL"}


def start_json_game():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*COMMAND, "play", "pyturis", "--ui", "json"], **pipes)
    assert process.stdout.readline()
    return process


@posix_only
def test_ctrl_c_leaves_cleanly():
    with start_json_game() as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert process.stderr.read().strip() == b""


def test_line_mode_ends_quietly_when_there_is_no_standard_input():
    script = "import sys; sys.stdin = None; from trilude.cli.main import main; main()"
    command = [sys.executable, "-c", script, "play", "sliding", "--ui", "line"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_resume_takes_back_a_score_that_ended_the_game():
    trilude("play", "mastermind", "--codebreaker", "--ui", "json", stdin="bbbb\n")
    before, after = json_lines("resume", "last", "--ui", "json", stdin="b\n")
    assert (before["rows"], after["rows"][0]["black"]) == ([], 1)
    assert json_lines("history", "--json")[0][0]["status"] == "playing"


def test_resume_leaves_any_other_finished_game_alone():
    trilude("play", "pyturis", "--mode", "zen", "--seed", "1", "--ui", "json", stdin="drop\n" * 30)
    assert "That game is over" in trilude("resume", "last").stderr
    assert json_lines("history", "--json")[0][0]["status"] == "lost"
