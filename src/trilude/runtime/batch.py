"""Many games of one kind, held in arrays and stepped together by a kernel.

This is a game's side of its Gymnasium environments. `trilude.envs` adds seeds, time limits and the
rest, once for all games.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trilude.runtime.kernels import Array1, Array2, splitmix

#: What a game is to do in a step.
#: After SHOW, only its observation and its mask are made anew.
STAY, MOVE, DEAL, SHOW = range(4)
#: Which games of a batch are meant: true for each.
Games = NDArray[np.bool_]


class Turn(NamedTuple):
    """One step's orders and results. Each array has a row for each game."""

    orders: Array1[np.int8]
    actions: Array1[np.int64]  #: for MOVE: a legal action
    seeds: Array1[np.int64]  #: for DEAL
    rewards: Array1[np.float64]  #: written after a MOVE
    over: Array1[np.bool_]  #: written after a MOVE: whether the game has ended
    masks: Array2[np.int8]  #: written after any order but STAY: 1 for each legal action


class Observed(NamedTuple):
    """One part of the observation, with a row for each game. Its values begin at 0."""

    array: NDArray[Any]  #: int8 for a grid of numbers, or int64 for one or several categories
    highest: Any  #: a number, or one for each place in a row


class Batch(ABC):
    """A subclass takes the number of games, and then the environment's arguments by name."""

    #: The reward for an illegal action, which changes nothing.
    idle_reward: ClassVar[float] = 0.0
    actions: int  #: how many there are

    @property
    @abstractmethod
    def observed(self) -> dict[str, Observed]:
        """The parts of the observation, by name."""

    @abstractmethod
    def stepper(self, turn: Turn) -> Callable[[], None]:
        """Return a function that carries out each game's order, as it then stands in `turn`."""

    @abstractmethod
    def starter(self, *args: Any, **options: Any) -> Callable[[Games], None]:
        """Check the options of a reset, which a subclass takes by name. Raises InputError.

        Returns a function that puts games, just dealt, in the position that the options give.
        """

    @abstractmethod
    def move(self, game: int, action: int) -> object:
        """Return a legal action as a move of the game's own."""

    @abstractmethod
    def position(self, game: int) -> object:
        """Return what to draw: a position, or for a game that has no painter, an RGB array."""

    @abstractmethod
    def text(self, game: int) -> str:
        """Draw a game in characters."""


def draw_below(source: Array1[np.int64], bound: int) -> int:
    """In a kernel, do as `Rng.below` does. `source` holds the seed and the draws so far."""
    span = np.uint64(bound)
    unfair = (np.uint64(0) - span) % span  # the remainder of 2 ** 64: so many values are left out
    while True:
        source[1] += 1
        bits = splitmix(source[0], source[1])
        if bits <= ~unfair:
            return int(np.int64(bits % span))


def shuffle(source: Array1[np.int64], items: Array1[Any]) -> None:
    """In a kernel, do as `Rng.shuffled` does, in place."""
    for last in range(len(items) - 1, 0, -1):
        other = draw_below(source, last + 1)
        items[last], items[other] = items[other], items[last]
