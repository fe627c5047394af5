"""From rows to boards: a board on a line, or a row on each line."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from trilude.core.errors import InputError
from trilude.core.text import count, quote, whole_number
from trilude.sliding.reading.labels import DATE, FEWEST_LABELLED, SIZE
from trilude.sliding.reading.lines import COMMENT, TITLE, Line, Notes
from trilude.sliding.reading.rows import fill_blank, split_rows
from trilude.sliding.reading.tiles import Rows, arrange, fault, nearly_a_board, read_size
from trilude.sliding.rules import MAX_SIDE, MIN_SIDE, Board, Size

#: How many numbers may come before and after a board, as in a numbered list with lengths.
_COLUMNS = [(before, after) for before in range(3) for after in range(5)]
_PADDING = ' ,;\t"'
_SAMPLE = 40  # lines, from which the columns are judged
_WINDOW = 500  # lines that are held at a time


class Entry(NamedTuple):
    """A board, and where its text has it."""

    board: Board
    line: int
    lettered: bool  #: whether it was written in letters
    is_goal: bool = False


@dataclass(slots=True)
class _Found:
    shaped: tuple[int, int, tuple[int, ...]]  #: the width, the height and the tiles
    rows: Rows
    end: int  #: where the next board begins
    blank: bool = False  #: whether the gap is a space or an empty cell
    guessed: bool = False  #: whether that may as well be a cell that was lost


class Reader:
    """Goes down the lines. Each is a size, a part of a board, a title, or an error."""

    def __init__(self, lines: Iterator[Line], size: Size | None, notes: Notes, file: bool) -> None:
        """Only a `file` may have a header, columns beside its boards, or their count."""
        self._source, self._size, self._notes, self._file = lines, size, notes, file
        self._lines = list(islice(lines, _WINDOW))
        self._columns = _columns(self._lines[:_SAMPLE], size) if file else (0, 0)

    def boards(self) -> Iterator[Entry]:
        """Yield the boards in order. Raises InputError."""
        lines, at, total = self._lines, 0, 0
        counts: list[tuple[Line, int]] = []  # a number on the first line that is no size
        top, top_size = 0, ""  # the line that gives the size of the first board
        while at < len(lines):
            if at > _WINDOW - 2 * MAX_SIDE:
                lines[:], at = [*lines[at:], *islice(self._source, at)], 0
            line, size = lines[at], self._size
            sized = self._sized(at) if len(line.text.strip(_PADDING)) < 7 else None
            found, size = sized or (self._board(at, size), size)
            is_top = self._file and not total
            if is_top and _is_header(lines[at : at + 2], found is not None and found.end > at + 1):
                what = "passed over as a header. If it is a board, put / between its rows"
                self._notes.add(what, line.number, line.text)
            elif found:
                yield self._entry(found, line, size)
                if total == 1 and not sized and top_size.isdigit():
                    self._notes.add("taken as a size, and not as the number of boards", top)
                if not total and sized:
                    top, top_size = line.number, line.text.strip(_PADDING)
                at, total = found.end - 1, total + 1
            elif is_top and not counts and (n := whole_number(line.text.strip(_PADDING))):
                counts.append((line, n))
            else:
                self._pass_over(at, self._block_end(at))
            at += 1
        for line, n in counts:
            if n != total:
                raise InputError(
                    f"Line {line.number}: {quote(line.text.strip())} is not a board, the size of "
                    f"the board below it, or the number of boards, which is {total:,}."
                )
            self._notes.add("taken as the number of boards", line.number)

    def _block_end(self, at: int) -> int:
        """Find the end of the lines that could be rows of one board: each has mostly new tiles."""
        rows, end = self._lines[at].rows, at + 1
        if len(rows) == 1 and len(rows[0]) <= MAX_SIDE:
            seen = set(rows[0])
            for line in self._lines[end : at + MAX_SIDE]:
                row = line.rows[0]
                if not seen.isdisjoint(row) and 2 * len(seen.intersection(row)) > len(row):
                    break
                if line.is_goal or len(line.rows) > 1:
                    break
                seen.update(row)
                end += 1
        return end

    def _sized(self, at: int) -> tuple[_Found, Size] | None:
        """Read a line such as `4`, `4x3` or `3 4`, and the board of that size below it."""
        sizes = _sizes(self._lines[at].text)
        if not sizes or at + 1 == len(self._lines):
            return None
        own = self._board(at, self._size) if len(self._lines[at + 1].rows[0]) < 3 else None
        if own and not own.guessed and own.end == next(self._ends(at, self._block_end(at))):
            return None  # it is the top row of a board that is two wide
        for size in (size for size in sizes if self._size in (None, size)):
            found = self._board(at + 1, size)
            if found and (len(found.rows) > 1 or len(sizes) == 1):  # only rows show the order
                return found, size
        return None

    def _board(self, at: int, size: Size | None) -> _Found | None:
        """Read the board that begins at a line, if there is one."""
        lines, first, last = self._lines, self._lines[at], self._block_end(at)
        for end in self._ends(at, last) if last > at + 1 else (last,):
            alone = end == at + 1
            rows = first.rows if alone else [line.rows[0] for line in lines[at:end]]
            if shaped := arrange(rows, size):
                if not alone and len({line.is_one_word for line in lines[at:end]}) > 1:
                    self._notes.add("a word among the rows is read as a row of tiles", first.number)
                is_comment = len(rows) == 1 and len(rows[0]) == 4 and first.text.startswith("# ")
                return None if is_comment and self._file else _Found(shaped, rows, end)
            before, most_after = self._columns if alone else (0, -1)
            for after in range(most_after, -1, -1):  # a column at the end may be empty
                if (inner := _inside(first, before, after)) and (shaped := arrange(inner, size)):
                    self._notes.add(_about_columns(before, after), first.number)
                    return _Found(shaped, inner, end)
            texts = first.text.split("/") if alone else [line.text for line in lines[at:end]]
            rows, guessed = fill_blank(texts, rows) or ([[]], False)
            # Between slashes, a short row has lost a cell. And `1 2` is not a whole board.
            is_doubtful = guessed and alone and (len(texts) > 1 or len(rows[0]) < FEWEST_LABELLED)
            if not is_doubtful and (shaped := arrange(rows, size)):
                return _Found(shaped, rows, end, True, guessed)
        return None

    def _ends(self, at: int, last: int) -> Iterator[int]:
        """List where a board may end: first at a break, then where the rows stop or change."""
        lines, width = self._lines, len(self._lines[at].rows[0])
        if last == len(lines) or lines[last].after_break:
            yield last
        yield from [end for end in range(last - 1, at, -1) if lines[end].after_break]
        yield last
        for end in range(last - 1, at, -1):
            could_be_alone = end == at + 1 and (width >= FEWEST_LABELLED or any(self._columns))
            if could_be_alone or len(lines[end].rows[0]) != width:
                yield end

    def _entry(self, found: _Found, line: Line, size: Size | None) -> Entry:
        """Make the board. One that could be the start of a larger one gets a note or an error."""
        (width, height, tiles), rows, add = found.shaped, found.rows, self._notes.add
        lacks_gap = found.guessed or 0 not in tiles
        # Square boards are the rule, but four cells on a line may be the top row of one.
        is_odd = not size and (width != height or len(rows) < width == MIN_SIDE)
        if lacks_gap and is_odd:
            raise InputError(
                f"{f'Line {line.number}: this' if self._file else 'This'} board has no gap, so "
                f"part of it may be missing. If it is a whole {width}x{height} board, "
                "write 0 for the gap, or give the size with --size."
            )
        if found.guessed or (found.blank and not tiles[-1]):
            add("the gap is taken to be the blank. Write 0 for it to be sure", line.number)
        elif lacks_gap:
            tiles = tuple(tile % len(tiles) for tile in tiles)
            if not size:
                add("no gap is written, so the highest tile is taken for it", line.number)
        is_typed = not self._file and len(rows) > 1 and "/" in line.text
        if is_odd and width >= height and not is_typed:
            add(f"read as {width}x{height}. If no row is missing, --size says so", line.number)
        words = "".join(map("".join, rows))
        if "#" in words:
            add("# is taken as the gap, and not as the start of a comment", line.number)
        return Entry(Board(width, height, tiles), line.number, "1" not in words, line.is_goal)

    def _pass_over(self, at: int, last: int) -> None:
        """Note a line that begins no board, if it is a word or a comment. Raises InputError."""
        line, text = self._lines[at], self._lines[at].text.strip()
        if text.startswith("#"):
            return self._notes.add(COMMENT, line.number, text)
        rows = [each.rows[0] for each in self._lines[at:last]]
        is_word = rows[0] == [*text] and sum(map(str.isdigit, text)) <= (len(text) > 4)
        letters = [cell for row in rows if not "".join(row).isdigit() for cell in row]
        if DATE.fullmatch(text) or (is_word and not nearly_a_board(letters)):
            return self._notes.add(TITLE, line.number, text)
        raise self._fault(at, last)

    def _fault(self, at: int, last: int) -> InputError:
        """Say what is wrong with the board that should begin at a line."""
        lines, size, first = self._lines, self._size, self._lines[at]
        if " " not in first.text.strip() and (sizes := _sizes(first.text)):
            if size not in (None, sizes[0]):
                return InputError(f"Line {first.number}: this board is {sizes[0]}, not {size}.")
            if at + 1 == len(lines):
                return InputError(f"Line {first.number}: a size is given, but no board follows.")
            at, first, size, last = at + 1, lines[at + 1], sizes[0], self._block_end(at + 1)
        if len(first.rows[0]) == 9 and nearly_a_board(first.rows[0]):
            last = at + 1  # a 3x3 board is likelier than the top row of a board 9 wide
        block = lines[at : next(self._ends(at, last))]
        rows, numbers = [line.rows[0] for line in block], [line.number for line in block]
        if len(block) == 1:
            rows = _inside(first, *self._columns) or first.rows
            numbers *= len(rows)
        names = [f"Row {row}" for row in range(1, len(rows) + 1)]
        if self._file:
            share = len({*numbers}) < len(numbers)
            names = [f"Line {n}{f', row {row}' * share}" for row, n in enumerate(numbers, 1)]
        remark = f" {quote(first.label)} was taken for a label." if first.label else ""
        return InputError(f"{fault(rows, names, size)}{remark}")


def _is_header(lines: list[Line], is_top_row: bool) -> bool:
    """Say whether the first line of a table names its columns 0, 1, 2 or A, B, C."""
    names = [word.lower() for row in lines[0].rows for word in row]
    counted = not is_top_row and names == [str(number) for number in range(len(names))]
    return (
        (counted or names == list(ascii_lowercase[: len(names)]))
        and any(mark in lines[0].text for mark in ",;\t|")
        and any(word[0].isdigit() for line in lines[1:] for word in line.rows[0][:2])
    )


@lru_cache(maxsize=1024)
def _sizes(text: str) -> list[Size]:
    """List the sizes that a line could mean. Two numbers may be in either order."""
    words = [text] if SIZE.fullmatch(text := text.strip(_PADDING)) else re.split(r"[ ,;\t]+", text)
    if len(words) > 2 or len(words[0]) > 7:
        return []
    try:
        return [*dict.fromkeys(read_size("x".join(order)) for order in (words, words[::-1]))]
    except InputError:
        return []


def _inside(line: Line, before: int, after: int) -> Rows:
    """Return the rows of a line without its first and last few words, if enough are left."""
    rows = line.rows
    if not before + after or len(rows[0]) <= before or len(rows[-1]) <= after:
        return []
    if len(rows) > 1:
        return [rows[0][before:], *rows[1:-1], rows[-1][: len(rows[-1]) - after]]
    words, end = rows[0], len(rows[0]) - after
    if len(line.text.strip()) == len(words):  # one word has no columns
        return []
    for word in words[:before] + words[end:]:
        if len(word) > 8 and nearly_a_board(word):
            return []  # that is a second board
    rows = [words[before:end]]
    rows = split_rows(" ".join(rows[0])) if len(rows[0]) < FEWEST_LABELLED else rows
    return rows if sum(map(len, rows)) >= FEWEST_LABELLED else []


def _columns(sample: list[Line], size: Size | None) -> tuple[int, int]:
    """Find how many numbers stand before and after the board, on at least half of the lines."""
    votes = Counter(
        columns
        for line in sample
        if not (arrange(line.rows, size) or arrange(line.rows, None))
        for columns in _COLUMNS
        if (rows := _inside(line, *columns)) and arrange(rows, size)
    )
    best = [columns for columns in votes if 2 * votes[columns] >= len(sample)]
    best = [columns for columns in best if votes[columns] == max(votes.values())]
    # The number before each board may also be the number after it.
    if len(best) > 1 and sample[0].rows[0][0] not in ("0", "1"):
        raise InputError(
            f"Line {sample[0].number} has a number too many, and it could be the first or "
            "the last. Put a colon after a line's number, or # before a remark."
        )
    return max(best, default=(0, 0))


@cache
def _about_columns(before: int, after: int) -> str:
    sides = {"before": before, "after": after}
    passed = " and ".join(f"{count(n, 'column')} {side}" for side, n in sides.items() if n)
    return f"passed over {passed} the board"
