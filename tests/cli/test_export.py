import json

import pytest

from tests.running import trilude
from tests.store.playing import stored, win_in
from trilude.store.lookup import open_game


def test_a_game_travels_to_another_machine(tmp_path):
    trilude("play", "pyturis", "--ui", "json", stdin="left wait 1500 drop\nhold cw\n")
    file, elsewhere = tmp_path / "game.json", {"TRILUDE_HOME": str(tmp_path / "elsewhere")}
    assert trilude("export", "last", file).stdout.startswith("Wrote game 1 to")
    done = trilude("import", file, env=elsewhere)
    assert done.stdout == "Imported as game 1: Pyturis marathon, 1 piece.\n"
    assert trilude("export", 1, "-", env=elsewhere).stdout == file.read_text()
    assert json.loads(file.read_text())["log"] == list(map(list, open_game("1")[0].record.log))


@pytest.mark.parametrize(
    ("game", "file", "cause"),
    [
        ("9", "game.json", "no game '9'"),
        ("first", "game.json", "not an ID"),
        ("1", "missing/game.json", "Cannot write"),
        ("1", ".", "Cannot write"),
        ("1", "history.db", "belongs to a history"),
    ],
)
def test_refusals_leave_everything_as_it_was(home, game, file, cause):
    win_in(2)
    done = trilude("export", game, file, cwd=home)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert (len(stored()), [path.name for path in home.iterdir()]) == (1, ["history.db"])


def test_a_daily_is_resumed_and_its_export_warns_that_it_gives_the_answer_away():
    for guess in ("1111", "2222"):
        done = trilude("play", "mastermind", "--daily", "--ui", "json", stdin=guess)
    assert '"guesses_left": 8' in done.stdout
    assert "give the answer away" in trilude("export", "last", "-").stderr
