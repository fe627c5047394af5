"""The review of the player's own moves, for every game. The computer's moves are not judged."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from trilude.core.advice import Review, Verdict
from trilude.core.control import Control
from trilude.core.game import Game
from trilude.core.text import count


def review_own_moves(
    game: Game[Any],
    method: str,
    first: Any,
    moves: Sequence[str],
    runs: Sequence[range],
    control: Control,
) -> Review:
    """Review each of `Session.own_runs` as a game in itself, and join the reviews.

    This is a job for a Searcher. Its drafts are of use only if the first run starts the game.
    """
    coach = game.coach_for(method)
    if sum(map(len, runs)) == len(moves):
        whole = coach.review(first, moves, control)
        return whole if whole.verdicts else replace(whole, accuracy=None)
    parts: list[Review] = []
    verdicts: list[Verdict] = []
    numbers: list[int] = []
    state, made = first, 0
    for run in runs or [range(0)]:
        state, made = game.apply_all(state, moves[made : run.start]), run.start
        parts.append(coach.review(state, moves[run.start : run.stop], control))
        for number, each in enumerate(parts[-1].verdicts, game.tally(state).moves + 1):
            verdicts.append(replace(each, begin=made + each.begin, end=made + each.end))
            numbers.append(number)
    total = game.tally(game.apply_all(state, moves[made:])).moves
    longest = max(parts, key=lambda part: len(part.verdicts))
    # A coach's sentences count from the start of its run, so they suit only the game's first.
    told = parts[0].summary if numbers and numbers[-1] == len(parts[0].verdicts) else ()
    left_out = count(total - len(verdicts), *game.move_noun)
    worth = sum((part.accuracy or 0) * len(part.verdicts) for part in parts)
    return replace(
        longest,
        exact=all(part.exact for part in parts),
        accuracy=worth / len(verdicts) if verdicts else None,
        verdicts=tuple(verdicts),
        numbers=tuple(numbers),
        graph=(*parts[0].graph[:1], *(value for part in parts for value in part.graph[1:])),
        summary=(*told, f"The computer played {left_out}. Only your own are judged."),
    )
