import pytest

from tests.running import json_lines, trilude


def test_opening_with_1111_loses_half_a_guess():
    trilude("play", "mastermind", "--code", "1213", "--ui", "json", stdin="1111\n1213\n")
    [review] = json_lines("review", "last", "--json")
    first = review["moves"][0]
    assert review["exact"]
    assert (first["played"], first["best"]) == ([1, 1, 1, 1], [1, 1, 2, 3])
    assert first["loss"] == pytest.approx((6318 - 5625) / 1296, abs=1e-3)


def test_a_sliding_review_reads_as_text_in_ascii():
    trilude("play", "sliding", "--board", "ABC/DEF/_GH", stdin="d\nd\ng\nh\n")
    [review] = json_lines("review", "1", "--json")
    assert [move["loss"] for move in review["moves"]] == [2, 0, 0, 0]
    text = trilude("review", "1", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "accuracy" in text
    assert "\\u" not in text
    assert f"1. {review['moves'][0]['label']}" in text


def test_a_pyturis_review_is_an_estimate_with_an_entry_for_each_piece():
    trilude("play", "pyturis", "--seed", "1", stdin="drop\nleft drop\nwait 30000\n")
    [review] = json_lines("review", "last", "--json")
    assert (review["exact"], len(review["moves"])) == (False, 3)


def test_reviewing_an_unfinished_daily_counts_as_a_hint():
    trilude("play", "mastermind", "--daily", "--ui", "json", stdin="1111\n")
    trilude("review", "last", "--json")
    ((game,),) = json_lines("history", "--json")
    assert game["marks"] == ["hint"]
    assert "unreviewed" not in trilude("practice", "--list").stdout
