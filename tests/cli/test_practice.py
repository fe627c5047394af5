import time

from tests.running import json_lines, trilude

PLAY = ("play", "sliding", "--board", "1 2 3/4 0 5/7 8 6", "--ui", "json")


def test_with_nothing_to_practise():
    assert json_lines("practice", "--list", "--json") == [[]]
    assert json_lines("practice", "--ui", "json") == []
    assert "no drills yet" in (text := trilude("practice").stdout)
    assert "finesse" in text
    done = trilude("practice", "--pack", "chess")
    assert (done.returncode, "finesse" in done.stderr) == (2, True)


def test_json_gives_a_verdict_and_then_the_next_drill():
    trilude(*PLAY, stdin="2\n1\n")
    json_lines("review", "--json")
    (listed,) = json_lines("practice", "--list", "--json")
    assert [(each["id"], each["game"], each["from_game"]) for each in listed] == [
        (1, "sliding", 1),
        (2, "sliding", 1),
    ]
    assert listed[0]["due"] <= time.time()
    first, error, right, second, wrong = json_lines("practice", "--ui", "json", stdin="9\n5\n1\n")
    assert (first["drill"], first["board"][1], second["drill"]) == (1, [4, 0, 5], 2)
    assert ("verdict" in first, list(error)) == (False, ["error"])
    keys = ("correct", "label", "loss", "best")
    assert [right["verdict"][key] for key in keys] == [True, "best", 0, 5]
    assert [wrong["verdict"][key] for key in ("correct", "loss", "best")] == [False, 2, 2]
    assert len(json_lines("history", "--json")[0]) == 1
    assert json_lines("stats", "--json")[0]["variants"][0]["accuracy"] == [0]


def test_line_mode_gives_another_try_and_then_the_answer():
    trilude(*PLAY, stdin="2\n")
    text = trilude("practice", "--catch-up", stdin="solve\n4\n8\n").stdout
    first, second = text.split("Try again.")
    assert ("the move is yours" in first, "Not quite" in first, "Play:" in first) == (
        True,
        True,
        False,
    )
    assert "Play: 5\n0 of 1 right at the first try. The next drill is due in 10 minutes." in second


def test_a_drill_is_dismissed_by_its_id_in_a_line_and_in_json():
    trilude(*PLAY, stdin="2\n1\n4\n7\n")
    json_lines("review", "--json")
    assert json_lines("practice", "--dismiss", "1", "--json") == [{"dismissed": 1}]
    _, said, following = json_lines("practice", "--ui", "json", stdin="dismiss\n")
    assert (said["drill"], said["dismissed"], following["drill"]) == (2, True, 3)
    assert "Dismissed" in trilude("practice", stdin="dismiss\n").stdout
    json_lines("review", "--json")
    assert [each["id"] for each in json_lines("practice", "--list", "--json")[0]] == [4]
    for wrong in (["99"], ["x"], ["9" * 19], ["4", "mastermind"]):
        done = trilude("practice", "--dismiss", *wrong)
        assert (done.returncode, "There is no drill" in done.stderr) == (2, True)
