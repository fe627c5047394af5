"""What can happen to a game in play, through the real command."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.running import COMMAND, json_lines, trilude
from tests.store.playing import stored, win_in
from trilude.store.lookup import open_game

PLAY = ("play", "mastermind", "--code", "6666", "--guesses", "100", "--ui", "json")


@contextmanager
def killed_afterwards(*arguments, **options):
    """Yield the process, and a function that sends it a line and returns its answer."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *arguments], text=True, **pipes, **options) as process:

        def send(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            process.stdout.readline()
            yield process, send
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (["mastermind", "--code", "6543"], ["1122", "3456"]),
        (["sliding", "--board", "1 2 3/4 0 5/6 7 8"], ["2", "3", "5"]),
        (["pyturis"], ["left wait 1200 drop", "hold cw drop"]),
    ],
)
def test_resume_goes_on_after_a_kill(game, lines):
    with killed_afterwards("play", *game, "--ui", "json") as (_, send):
        shown = [send(line) for line in lines]
    assert json_lines("resume", "--ui", "json") == shown[-1:]
    assert len(stored()) == 1


def test_games_at_once_lose_nothing():
    def play(color):
        return trilude(*PLAY, stdin=f"{color}111\n" * 99)

    with ThreadPoolExecutor() as pool:
        assert [done.stderr for done in pool.map(play, range(1, 6))] == [""] * 5
    logs = sorted(open_game(str(game.id))[0].moves for game in stored())
    assert logs == [[f"{color}111"] * 99 for color in range(1, 6)]


@pytest.mark.parametrize("room", [0, 100_000], ids=["from the start", "after some moves"])
def test_a_full_disk_is_told_once_and_made_up_for(room):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to limit the files of another process")
    with killed_afterwards(*PLAY) as (process, send):
        usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        assert [len(send("1111")["rows"]) for _ in range(30)] == list(range(1, 31))
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
        _, errors = process.communicate()
    assert errors == "This game is not being saved: the disk is full or failing.\n"
    assert [game.moves for game in stored()] == [30]


@pytest.mark.parametrize(("what", "name"), [("folder", "."), ("file", "history.db")])
def test_a_read_only_history_stops_neither_play_nor_reading(home, what, name):
    win_in(2)
    (home / name).chmod(0o555)
    try:
        if os.access(home / name, os.W_OK):
            pytest.skip("this user can write anywhere")
        done = trilude(*PLAY, stdin="1111\n2222\n6666\n")
        assert (done.returncode, len(done.stdout.splitlines())) == (0, 4)
        assert done.stderr == f"This game is not being saved: its {what} is read-only.\n"
        assert [game["moves"] for game in json_lines("history", "--json")[0]] == [2]
    finally:
        (home / name).chmod(0o755)
    assert win_in(1).game_id == 2


def test_a_damaged_history_is_set_aside_and_gives_its_games_back(home):
    win_in(2)
    with (home / "history.db").open("r+b") as file:
        file.write(b"scribble")
    done = trilude(*PLAY, stdin="1111\n2222\n6666\n")
    assert (done.returncode, done.stderr.count("set aside")) == (0, 1)
    assert trilude("import", home / "history.damaged-1.db").stdout == "Imported 1 game.\n"
    assert {game.id: game.moves for game in stored()} == {1: 3, 2: 2}


def test_the_daily_is_the_same_in_every_time_zone():
    began = time.time()
    for zone in ("WEST+12", "EAST-14"):  # these never share a date
        trilude("play", "pyturis", "--daily", "--ui", "json", stdin="drop\n", env={"TZ": zone})
    if began // 86_400 != time.time() // 86_400:
        pytest.skip("midnight passed")
    assert [(game.moves, game.marks) for game in stored()] == [(2, "")]  # the second resumed it
