import os
import subprocess

import pytest

from tests.running import COMMAND, json_lines, posix_only, trilude
from tests.store.playing import released_history, sql, stored, win_in


def test_a_game_goes_with_all_that_came_of_it_and_nothing_else(home):
    released_history(home)
    trilude("review", 1)
    before = stored()
    done = trilude("delete", 1, 2, 1)
    assert [line[:15] for line in done.stdout.splitlines()] == [
        "Deleted game 1:",
        "Deleted game 2:",
        "Deleted 5 drill",
    ]
    assert stored() == [game for game in before if game.id > 2]
    assert sql(home, "SELECT DISTINCT game_id FROM log") == [(3,), (4,), (5,)]
    assert sql(home, "SELECT 1 FROM reviews UNION SELECT 1 FROM drills") == []


def test_the_record_passes_on_and_the_number_is_not_used_again():
    win_in(3)
    win_in(1)
    assert trilude("delete", "last").returncode == 0
    assert json_lines("stats", "--json")[0]["variants"][0]["bests"]["moves"]["id"] == 1
    assert win_in(2).game_id == 3


@pytest.mark.parametrize("wrong", ["9", "all", "9" * 30])
def test_one_wrong_id_deletes_nothing(wrong):
    win_in(1)
    assert (trilude("delete", 1, wrong).returncode, len(stored())) == (2, 1)


@posix_only
@pytest.mark.parametrize(("answer", "left"), [(b"\n", 1), (b"n\n", 1), (b"y\n", 0)])
def test_a_person_is_asked_first(answer, left):
    win_in(1)
    ours, theirs = os.openpty()
    os.write(ours, answer)
    done = subprocess.run([*COMMAND, "delete", "1"], stdin=theirs, capture_output=True, check=True)
    os.close(ours)
    os.close(theirs)
    assert (b"for good?" in done.stderr, len(stored())) == (True, left)
