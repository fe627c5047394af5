"""The coach never blames a player for doing what it said."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trilude import mastermind, sliding
from trilude.core.control import Control
from trilude.mastermind import coach
from trilude.sliding.game import GAME

SEEDS = st.integers(0, 2**32)


def slips(review, after=0):
    return [each.reason for each in review.verdicts[after:] if each.is_slip]


def follow(adviser, game, quick=False, whole=False):
    moves = []
    while game.status == "playing":
        hint = adviser.quick_hint(game) if quick else adviser.hint(game, Control())
        for move in hint.moves if whole else hint.moves[:1]:
            game, moves = game.play(move), [*moves, move]
    return moves


@settings(max_examples=25)
@given(
    size=st.sampled_from([(3, 4, True), (4, 6, True), (4, 6, False), (3, 9, True), (5, 4, True)]),
    guesses=st.sampled_from([2, 3, 4, 10]),
    own=st.booleans(),
    quick=st.booleans(),
    seed=SEEDS,
)
def test_mastermind(size, guesses, own, quick, seed):
    rules = dict(zip(("pegs", "colors", "repeats"), size, strict=True), guesses=guesses)
    first = game = mastermind.new_game(**rules, seed=seed)
    opening = ["".join(map(str, mastermind.new_game(**rules, seed=seed + 1).code))] * own
    for guess in opening:
        game = game.play(guess)
    review = coach.review(first, opening + follow(coach, game, quick), Control())
    assert slips(review, after=len(opening)) == []


@pytest.mark.parametrize("method", GAME.methods)
@settings(max_examples=12)
@given(size=st.sampled_from(["2x2", "3x2", "2x4", "3x3", "4x3", "3x4", "4x4"]), seed=SEEDS)
def test_sliding(method, size, seed):
    distance = 28 if size == "4x4" else None  # so that the hint is proven on any machine
    first, adviser = sliding.new_game(size, distance=distance, seed=seed), GAME.coach_for(method)
    moves = follow(adviser, first)
    for judge in {method, "rows"}:  # the shortest way is sound by both
        assert slips(GAME.coach_for(judge).review(first, moves, Control())) == []


def test_sliding_where_the_shortest_way_cannot_be_proven():
    first = sliding.new_game("5x4", seed=1)
    moves = follow(GAME.coach(), first, whole=True)
    by_rows, shortest = (
        {each.begin for each in review.verdicts if each.is_slip}
        for review in (GAME.coach_for(m).review(first, moves, Control()) for m in ("rows", ""))
    )
    assert by_rows <= shortest
