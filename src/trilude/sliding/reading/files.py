"""Files of boards, and the goals that they name."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from trilude.core.arguments import public
from trilude.core.errors import InputError
from trilude.core.notes import note
from trilude.core.text import printable, quote
from trilude.runtime.files import read_text
from trilude.sliding.goals import NAMED_GOALS, read_goal
from trilude.sliding.reading.boards import Entry, Reader
from trilude.sliding.reading.lines import TITLE, Notes, read_lines
from trilude.sliding.reading.tiles import read_size
from trilude.sliding.rules import Board, Size

MAX_BYTES = 20_000_000
_MOST_UNPACKED = 100_000
_TILES: Any = vars(Board)["tiles"]


class _Packed(Board):
    """A board that keeps its tiles as bytes, in a third of the room."""

    __slots__ = ()
    tiles = property(
        lambda board: tuple(_TILES.__get__(board)),
        lambda board, tiles: _TILES.__set__(board, bytes(tiles)),
    )
    __hash__ = Board.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.size, self.tiles) == (other.size, other.tiles)


class BoardList:
    """A file's entries. There may be millions, so they are kept by column."""

    def __init__(self) -> None:
        self.boards: list[Board] = []
        self.lines, self.lettered = array("I"), bytearray()
        self._small: dict[bytes, Board] = {}

    def add(self, entry: Entry) -> None:
        board = entry.board
        if len(board.tiles) < 10:  # there are few such boards, so a long file repeats them
            board = self._small.setdefault(bytes((board.width, *board.tiles)), board)
        elif len(self.boards) > _MOST_UNPACKED:
            board = _Packed(board.width, board.height, board.tiles)
        self.boards.append(board)
        self.lines.append(entry.line)
        self.lettered.append(entry.lettered)

    def __iter__(self) -> Iterator[Entry]:
        return map(Entry, self.boards, self.lines, map(bool, self.lettered))


@public
def read_boards(
    path: str | PathLike[str],
    size: str | None = None,
    *,
    on_note: Callable[[str], None] | None = None,
) -> list[Board]:
    """Read the boards of a file. `size`, such as `"4x3"`, shapes those that have no rows.

    Each kind of thing that was passed over or had two readings is a `trilude.Note` warning, unless
    `on_note` is there to take the sentence. If the file names a goal, each board has it as `goal`.
    Raises InputError, which names the line.
    """
    text = read_text(Path(path), MAX_BYTES)
    found, notes = parse_boards(text, str(path), None if size is None else read_size(size))
    for sentence in notes:
        (on_note or note)(sentence)
    return found.boards


def parse_boards(text: str, source: str, size: Size | None = None) -> tuple[BoardList, list[str]]:
    """Return the boards of a file called `source`, and the notes on it. Raises InputError."""
    source, notes, found = printable(source), Notes(), BoardList()
    goals: list[tuple[int, Entry]] = []  # each with the number of boards before it
    try:
        for entry in Reader(read_lines(text, notes), size, notes, file=True).boards():
            if entry.is_goal:
                goals.append((len(found.boards), entry))
            else:
                found.add(entry)
        if goals:
            _give_goals(found, goals, notes)
        elif len(found.boards) == 2:
            _note_unnamed_goal(found, notes)
        for number, title in notes.lines.get(TITLE, {}).items() if not found.boards else ():
            raise InputError(f"Line {number}: {quote(title)} is not a board.")
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    if not found.boards:
        raise InputError(f"{source} has no board. Write one like 1 2 3/4 5 6/7 0 8.")
    return found, [f"{source}: {sentence}" for sentence in notes.sentences()]


def _give_goals(found: BoardList, goals: list[tuple[int, Entry]], notes: Notes) -> None:
    """Give each board its goal: the one above it if the file begins with a goal, else below it."""
    boards, places = found.boards, [place for place, _ in goals]
    if not boards:
        raise InputError(f"Line {goals[0][1].line} is a goal, but the file has no board to solve.")
    goals_lead = places[0] == 0 or len(goals) == 1
    bounds = [0, *places[1:], len(boards)] if goals_lead else [0, *places]
    if bounds[-1] < len(boards):
        line = found.lines[bounds[-1]]
        raise InputError(f"Line {line}: other boards have a goal, and this has none.")
    for (_, goal), start, end in zip(goals, bounds, bounds[1:], strict=False):
        if start == end:
            raise InputError(f"Line {goal.line} is a goal, but no board goes with it.")
        notes.add("taken as a goal, and not as a board to solve", goal.line)
        for at in range(start, end):
            if boards[at].size != goal.board.size:
                raise InputError(
                    f"Line {found.lines[at]}: the board is {boards[at].size}, "
                    f"but its goal on line {goal.line} is {goal.board.size}."
                )
            boards[at] = replace(boards[at], goal=goal.board)


def _note_unnamed_goal(found: BoardList, notes: Notes) -> None:
    """Textbooks give a start and its goal, with no word on which is which."""
    size = found.boards[0].size
    usual = {read_goal(name, size) for name in (None, *NAMED_GOALS)}
    for entry in found:
        if entry.board in usual and found.boards[1].size == size:
            what = "solved as a board, though it looks like a goal. If it is, write Goal above it"
            notes.add(what, entry.line)
