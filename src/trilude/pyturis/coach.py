"""Pyturis's coach: hints from the bot, and a review of each placement against the bot's."""

from collections.abc import Sequence

from trilude.core.advice import Hint, Verdict
from trilude.core.control import Control
from trilude.pyturis.bot.player import Choice, choose, choose_quickly
from trilude.pyturis.hindsight import Run
from trilude.pyturis.remarks import advise
from trilude.pyturis.review import review
from trilude.pyturis.rules import Pyturis
from trilude.pyturis.stints import first_stint
from trilude.pyturis.verdicts import judge_run

__all__ = ["hint", "judge", "prepare", "quick_hint", "review"]


def quick_hint(state: Pyturis) -> Hint:
    """Suggest a sound place for the piece in play, without looking at the previews."""
    return _hint(state, choose_quickly(state))


def hint(state: Pyturis, control: Control) -> Hint:
    """Give the bot's own choice. The keys start from where the piece is now."""
    return _hint(state, choose(state, control))


def prepare(state: Pyturis, control: Control) -> None:
    """Load or compile the bot."""
    from trilude.pyturis.bot.beam import warm_up

    warm_up(control)


def judge(state: Pyturis, moves: Sequence[str], control: Control) -> Verdict:
    """Judge the first piece that `moves` lock. Raises IllegalMove if they lock none."""
    return judge_run(Run([first_stint(state, moves)]), control)


def _hint(state: Pyturis, choice: Choice) -> Hint:
    return Hint(choice.keys, proven=False, text=advise(state, choice))
