"""From rows of words to a board, or to the reason why they make none.

A board has each tile exactly once. So where a word could mean two things, such as `b` for tile 2,
tile 11 or the gap, at most one meaning makes a board, and we take that one.
"""

import re
from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from string import ascii_lowercase, ascii_uppercase

from trilude.core.arguments import plain
from trilude.core.errors import InputError
from trilude.core.text import count, listing, quote, whole_number
from trilude.sliding.rules import MAX_SIDE, MIN_SIDE, Size

Rows = list[list[str]]

_GAP_WORDS = ("None", "NaN", "null", "nil", "Blank", "Empty", "Gap")
#: What stands for the gap on any board. `x` and `b` do so too, where they are not tiles.
GAPS = frozenset(
    spelling
    for sign in (*"0_.-*#?·□⬜⬛", "00", "__", "..", "--", "**", "xx", "-1", *_GAP_WORDS)
    for spelling in (sign, sign.lower(), sign.upper())
)
_MOST_CELLS = MAX_SIDE**2
_SQUARES = {side * side: side for side in range(1, 2 * MAX_SIDE)}


def _letters(first: int) -> dict[str, int]:
    alphabets = ascii_lowercase, ascii_uppercase
    return {letter: tile for each in alphabets for tile, letter in enumerate(each, first)}


_NUMBERS = {
    form.format(tile): tile
    for tile in range(_MOST_CELLS + 1)
    for form in ("{}", "{:02}", "{:03}", "{:04}", "{:#x}", "{:#04x}", "0x{:X}", "0x{:02X}")
} | dict.fromkeys(GAPS, 0)
#: The usual meaning of each word: a number, a letter from A for 1, or 0 for the gap.
TILES = _NUMBERS | _letters(1)
_MEANINGS = (
    TILES,
    TILES | {"x": 0, "X": 0},
    _NUMBERS | {"B": 0},
    {word: tile for word, tile in TILES.items() if word != "a"} | {"b": 0},
    _NUMBERS | _letters(10) | {"x": 0, "X": 0},  # hexadecimal, and on through the alphabet
)


def read_size(size: object) -> Size:
    """Read `4x3` or `(4, 3)` (width, then height), or `4` for a square. Raises InputError."""
    size = plain(size)
    given = size if isinstance(size, list | tuple) else [size]
    text = "x".join(quote(side, 99)[1:-1] for side in given)
    sides = [whole_number(side.strip()) for side in re.split("[x×]", text.lower(), maxsplit=1)]
    width, height = sides[0], sides[-1]
    if width is None or height is None:
        raise InputError(f"{quote(size)} is not a size. Write width x height, such as 4x3.")
    return _possible(Size(width, height))


def _possible(size: Size) -> Size:
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size):
        raise InputError(
            f"Boards run from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}, "
            f"so {size} is not possible."
        )
    return size


def read_tile(word: str) -> int | None:
    """Read a tile's number or letter (A is 1). A sign for the gap gives 0, and the rest None."""
    return TILES[word] if word in TILES else whole_number(word)


def arrange(rows: Rows, size: Size | None) -> tuple[int, int, tuple[int, ...]] | None:
    """Return the width, height and tiles, if the rows have each tile once. One row is shaped.

    The gap is 0 or, if the words have no sign for it, the number after the last tile.
    """
    words = rows[0]
    width, height = len(words), len(rows)
    if height > 1:
        words = []
        for row in rows:
            if len(row) != width:
                return None
            words += row
    elif size:
        width, height = size
    else:
        width = height = _SQUARES.get(width, 0)
    cells = len(words)
    if not MIN_SIDE <= width <= MAX_SIDE >= height or width * height != cells:
        return None
    for meaning in _MEANINGS if size in (None, (width, height)) else ():
        try:
            tiles = itemgetter(*words)(meaning)
        except KeyError:
            continue
        if set(tiles) in _whole_sets(cells):
            return width, height, tiles
        if "".join(words).isdigit():
            break
    return None


@cache
def _whole_sets(cells: int) -> tuple[set[int], set[int]]:
    return set(range(cells)), set(range(1, cells + 1))


def _likeliest(words: Sequence[str]) -> tuple[list[int | None], int]:
    """Read words that may make no board. Returns the tiles, and how many distinct ones fit."""
    fitting = range(len(words) + 1)
    readings = ([*map(meaning.get, words)] for meaning in _MEANINGS)
    scored = ((tiles, len({*tiles}.intersection(fitting))) for tiles in readings)
    return max(scored, key=lambda pair: pair[1])


def nearly_a_board(cells: Sequence[str]) -> bool:
    """Say whether cells have the tiles of a board, but for a slip or two."""
    enough = 0.75 * len(cells)
    return 3 < len(cells) <= _MOST_CELLS and (
        len({*map(TILES.get, cells)}.intersection(range(len(cells)))) >= enough
        or _likeliest(cells)[1] >= enough
    )


def fault(rows: Rows, names: Sequence[str], size: Size | None) -> InputError:
    """Say why rows make no board. Each row is called by its name, such as `Line 7`."""
    try:
        size = _shape(rows, names, size)
    except InputError as error:
        named = str(error).startswith(tuple(names))
        return error if named else InputError(f"{names[0]}: {error}")
    cells = size.width * size.height
    words = [word for row in rows for word in row]
    places = [name for row, name in zip(rows, names, strict=True) for _ in row]
    letters = cells <= len(ascii_uppercase) + 1 and 2 * sum(map(str.isalpha, words)) > len(words)

    def spelt(tile: int) -> str:
        return ascii_uppercase[tile - 1] if letters else str(tile)

    def called(tile: int) -> str:
        return f"tile {spelt(tile)}" if tile else "the gap"

    tiles = []
    for tile, word, name in zip(_likeliest(words)[0], words, places, strict=True):
        if tile is None or tile > cells or (tile == cells and not GAPS.isdisjoint(words)):
            return InputError(
                f"{name}: {quote(word)} is not a tile of a {size} board, "
                f"which has {spelt(1)} to {spelt(cells - 1)} and a gap."
            )
        tiles.append(tile % cells)
    missing = [called(other) for other in range(cells) if other not in tiles][:4]
    lacking = f"{listing(missing)} {'is' if len(missing) == 1 else 'are'} missing"
    for place, tile in enumerate(tiles):
        if tile in tiles[:place]:
            return InputError(f"{places[place]}: {called(tile)} is repeated, and {lacking}.")
    return InputError(f"{names[0]}: these tiles are not laid out as a board.")


def _shape(rows: Rows, names: Sequence[str], size: Size | None) -> Size:
    lengths = [len(row) for row in rows]
    if len(rows) == 1:
        cells, side = lengths[0], _SQUARES.get(lengths[0], 0)
        if size and size.width * size.height != cells:
            raise InputError(f"A {size} board has {size.width * size.height} cells, not {cells}.")
        if not (size or side):
            raise InputError(
                f"{count(cells, 'cell makes', 'cells make')} no square. "
                "Put / between the rows, or give the size with --size."
            )
        return _possible(size or Size(side, side))
    width = size.width if size else max(lengths, key=lengths.count)
    for length, name in zip(lengths, names, strict=True):
        if length != width:
            raise InputError(f"{name} has {count(length, 'cell')}, but the board is {width} wide.")
    if size and size.height != len(rows):
        raise InputError(f"A {size} board has {size.height} rows, not {len(rows)}.")
    return _possible(Size(width, len(rows)))
