"""From text to rows of words, without the frames, code, comments and labels that come with them."""

import math
import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from trilude.core.errors import InputError
from trilude.core.text import listing, quote
from trilude.sliding.reading.tiles import GAPS, TILES, Rows, nearly_a_board
from trilude.sliding.rules import MAX_SIDE

LONGEST_LINE = 5000
#: Fewer cells than this beside other words are part of a title, as in `Exam 2013`.
FEWEST_LABELLED = 6
COMMENT = "passed over a comment"
LABEL = "passed over a label beside the tiles"
TITLE = "passed over as a title or a header"
_LONE_BRACKET = "a bracket has no partner, so part of the text may be missing"
SIZE = re.compile(r"\d{1,2} ?[xX×] ?\d{1,2}")
DATE = re.compile(r"\b(\d\d?/\d\d?/(19|20)\d\d|(19|20)\d\d[-/]\d\d[-/]\d\d)\b")
_MOST_LISTED = 8

#: A piece is a line or, among brackets, the innermost list, a field of an object, or a string.
#: The first two kinds are the usual ones, which have nothing to clean.
_PIECE = re.compile(
    r"""
      (?: ^ | (\[) ) (?P<numbers> \ ? [0-9][0-9]? [ ,\t]{1,9} [0-9] [0-9 ,\t]{0,99} )
        (?(1) \] [, ]* | $ ) \n?
    | (?P<plain> ^ [0-9 ,\t/]* (?: "[0-9 ,/]+" [0-9 ,]* )? $
        | ^ (?: [0-9a-f]{16} | [0-9A-F]{16} | [A-I_]{9} | [A-P_]{16} ) $ ) \n?
    | (?P<line> ^ (?: \ ?\ ?\(?\d+\) | \[\d+\]\  )? [^\n\[\](){}]* $ ) \n?
    | [\[({] (?! \d+[\])] | \d{9} ) (?P<list> (?: [^\[\](){}"':\#/] | \#(?=\s*[,;\])}]|\s\d) | \(\d+\)
        | ["'] (?: [^"'\n]{0,2} | None | blank ) ["'] ){1,5000} ) [\])}] [,;\ ]* \n?
    | (?P<bracket> [\[\](){}] ) [,;\ ]* \n?
    | (?P<item> (?: \# | // ) .* | ["'] \w+ ["'] \s?: \ * (?: "[^"\n\[]*" | [^,\n\[\](){}]* )
        | "[^"\n\[({]{3,}" | '[^'\n\[({]{3,}' | \d{9}\b ) [,\ ]* \n?
    | (?P<beside> . [^\n\[\](){}"'\#/]* (?: /(?!/) [^\n\[\](){}"'\#/]* ){0,99} ) \n?
    """,
    re.MULTILINE | re.VERBOSE,
)
#: Box lines become `|` and `-`. Emoji digits, joined files and DOS bring marks that are not seen.
_ASCII = {
    **{code: "|" if chr(code) in "│┃║╎╏┆┇┊┋" else "-" for code in range(0x2500, 0x2580)},
    **dict.fromkeys(map(ord, "\ufe0f\u20e3\ufeff\u200b\x1a")),
    **dict.fromkeys(map(ord, "•←→↑↓"), " "),  # our terminal draws these on tiles
    **dict.fromkeys(map(ord, "‘’“”"), "'"),
}
#: Other ways to write the same: a character that the pattern needs, the pattern, and our way.
_SPELLINGS = [
    (clue, re.compile(pattern), ours)
    for clue, pattern, ours in (
        ("\\", r"\\n(?![oOaAiIuU])|\\", "/"),
        ("(", r"np\.\w+\(([^()]{1,9})\)", r"\1"),
        ("x", r"\b0x(?=[0-9a-fA-F]{16}\b)", ""),
        *((mark, rf"(?<![\w'\"]){mark} ?{mark}(?![\w'\"])", "_") for mark in "'\""),
    )
]
#: Spreadsheets write 7 as 7.0, and NumPy as 7.000e+00, or as 7. beside another such number.
_FLOAT = re.compile(r"(?<![\w.])\d{1,3}(\.0+|(\.\d+)?[eE][+-]\d\d?)(?![\w.])")
_POINT = re.compile(r"(?<=\d)\.(?![\w.])|(?<=nan)")
_HYPHENATED = re.compile(r"\s*\w+(-\w+){2,}\s*")
_MARKS = re.compile(r"""[,;|'"\[\](){}]""")
_COMMENT = re.compile(r"(?<![a-z]{2} )#.*|#(?!\d).*|^```.*|^\s*//.*|//\s*[A-Za-z]{2}.*")
_ERROR_CELL = re.compile(r"(?<![\w#])(#?N/A\b|#[A-Z/0]+[!?])", re.IGNORECASE)
_NUMBERING = re.compile(r"\s*(\d+[.):]|[\[(]\d+[\])]|[-*•](?= +\S{3,} */))\s+(?=\S)")
_LETTERED_ROW = re.compile(r"[A-Z0-9_.*#-]{2,10}|[a-z0-9_.*#-]{2,10}")
#: Words with digits that are not tiles: a time in seconds, or a name such as `t1` or `#1`.
_NOT_TILES = re.compile(r".*[:=]|\d\.\d{1,6}s?|[A-Za-z#]\d\d?")
_GOAL = re.compile(
    r"\W*(the )?(goal|target|final|end)[ _]?(state|board|position|configuration)?( \d+)?\W*",
    re.IGNORECASE,
)


class Notes:
    """What was passed over, and which reading was taken, with the first lines where it happened."""

    def __init__(self) -> None:
        self.lines: dict[str, dict[int, str]] = {}
        self._more = Counter[str]()

    def add(self, what: str, number: int, text: str = "") -> None:
        lines = self.lines.setdefault(what, {})
        if len(lines) < _MOST_LISTED:
            lines.setdefault(number, text[:99].strip())
        elif number not in lines:
            self._more[what] += 1

    def sentences(self) -> Iterator[str]:
        """Yield a sentence for each kind of note, such as `Lines 1 and 4: passed over ...`."""
        for what, lines in self.lines.items():
            numbers, more, several = sorted(lines), self._more[what], len(lines) > 1
            text = lines[numbers[0]]
            example = f" ({quote(text)}{', ...' * several})" if text else ""
            shown = listing([*numbers, *[f"{more:,} more"] * bool(more)])
            yield f"Line{'s' * several} {shown}{example}: {what}."


@dataclass(slots=True)
class Line:
    """A line, or a list in brackets, that has tiles or a size."""

    number: int
    text: str
    rows: Rows
    after_break: bool = True  #: whether a blank line, a title or an outer bracket comes before it
    is_goal: bool = False  #: whether `Goal` is written beside it or above it
    label: str = ""
    is_one_word: bool = False  #: whether each character is a cell


def read_lines(text: str, notes: Notes) -> Iterator[Line]:
    """Yield the pieces of a text that may hold tiles, and note the others. Raises InputError."""
    if "╭" in text and "Sliding puzzle" in text:  # our terminal's screen: only its box counts
        text = re.sub(r"(?m)^[^│\n]*|(?<=│)[^│\n]*$", "", text)
    number, counted, after_break, is_goal = 1, 0, True, False
    opened = array("I")  # the lines of the brackets that are open
    for found in _PIECE.finditer(text):
        kind, start = found.lastgroup or "", found.start()
        number, counted = number + text.count("\n", counted, start), start
        piece, label = found[kind], ""
        if kind == "numbers":
            yield Line(number, piece, [piece.replace(",", " ").split()], after_break, is_goal)
            after_break = is_goal = False
            continue
        if kind == "bracket":
            if piece in "[({":
                opened.append(number)
            elif opened:
                opened.pop()
            else:
                notes.add(_LONE_BRACKET, number)
            after_break = True
            continue
        if len(piece) > LONGEST_LINE:
            piece = _shortened(number, piece, notes)
        if kind == "plain" and "//" not in piece:
            parts = [piece]
        else:
            parts, label = _cleaned(number, piece, kind, notes)
            is_goal = is_goal or bool(label and _GOAL.fullmatch(label))
        for part in parts:
            if part and (rows := split_rows(part)):
                yield Line(
                    number, part, rows, after_break, is_goal, label, "".join(rows[0]) in part
                )
                after_break = is_goal = False
            elif (label and label[0] not in "#/") or (
                kind != "beside" and not piece.strip(" \t\r,;\"'")
            ):
                after_break = True  # but a frame between two rows is none
    if opened:
        notes.add(_LONE_BRACKET, opened[0])


def _shortened(number: int, piece: str, notes: Notes) -> str:
    if piece.lstrip().startswith(("#", "//")) or piece.isspace():
        return piece.lstrip()[:LONGEST_LINE]
    raise InputError(f"Line {number} has {len(piece):,} characters, too many for a board.")


def _without_marks(text: str) -> str:
    """Leave words and `/`. A `;` or `|` also ends a row, if it makes equal groups of words."""
    for mark in ";|" if ";" in text or "|" in text else ():
        parts = text.strip(" ;|").split(mark)
        lengths = {len(_MARKS.sub(" ", part).split()) for part in parts}
        text = "/".join(parts) if len(lengths) == 1 and min(lengths) > 1 else text
    return _MARKS.sub(" ", text.replace(",", " "))


def split_rows(text: str) -> Rows:
    """Split text into rows of cells. A row of one word, such as `DF_`, has a cell a character."""
    text = text.replace(",", " ")
    if not text.replace(" ", "").isdigit():
        text = _without_marks(text)
    if "/" in text:
        rows = [row for part in text.split("/") if (row := part.split())]
        return [list(row[0]) if len(row) == 1 else row for row in rows]
    words = text.split()
    if len(words) < 2:
        return [list(word) for word in words]
    if len(words[0]) > 2 and len({*map(len, words)}) == 1:
        # `123 406 758` is three rows, since hardly a character comes twice; `001 002 003` is one.
        joined = "".join(words)
        if len(set(joined)) >= len(joined) - 1:
            return [list(word) for word in words]
    return [words]


def _cleaned(number: int, text: str, kind: str, notes: Notes) -> tuple[list[str], str]:
    """Return the parts of a piece that have tiles, and its label. A title is all label."""
    if not text.isascii() or "\x1a" in text:
        text = unicodedata.normalize("NFKC", text).translate(_ASCII)
    for clue, pattern, ours in _SPELLINGS:
        if clue in text:
            text = pattern.sub(ours, text)
    if "." in text or "+" in text:
        text = _FLOAT.sub(lambda found: f"{float(found[0]):g}", text)
        text = _POINT.sub(" ", text) if len(_POINT.findall(text)) > 1 else text
    label = ""
    if "#" in text or "/" in text or "`" in text:
        if re.search(r"\d[,;\t]|[,;\t]\d", text) and (error := _ERROR_CELL.search(text)):
            raise InputError(f"Line {number}: {quote(error[0])} is not a tile.")
        if (comment := _COMMENT.search(text)) and not _could_be_gap(text):
            text, label = text[: comment.start()], comment[0]
            if any(map(str.isalnum, label)):
                notes.add(COMMENT, number, label)
    if not any(map(str.isalnum, text)):  # a frame, such as `+---+` or Markdown's `|---|`
        if text.strip() == "_":  # all that is left of a board
            notes.add(TITLE, number, text)
        return [""], label
    if ":" in text and (named := SIZE.match(text.lstrip())) and f"{named[0]}:" in text:
        return [named[0], text.partition(":")[2]], label  # a game ID of Simon Tatham's Fifteen
    if kind == "list" and "\n" in text:
        lines = [line for line in text.split("\n") if line.strip()]
        widths = {len(_MARKS.sub(" ", line).split()) for line in lines}
        is_flat = "," in text and math.sqrt(len(lines) * max(widths, default=0)).is_integer()
        if len(widths) == 1 and 1 < min(widths) <= MAX_SIDE and not is_flat:
            return lines, label  # rows on lines. Any other list is only wrapped
    is_field = kind == "item" and ":" in text
    tiles, beside = _without_label(text, loose=kind != "beside" and not is_field)
    # Code round a list, such as `np.array` or `dtype=int8`, has nothing that could be a tile.
    if beside and (kind != "beside" or re.search(r"\b\d", beside)):
        notes.add(LABEL if tiles else TITLE, number, beside if tiles else text)
    return [tiles], beside or label


def _could_be_gap(text: str) -> bool:
    """Say whether a `#` stands among tiles, where there is no other gap."""
    cells = [cell for row in split_rows(text) for cell in row]
    return TILES.keys() >= {*cells} and [cell for cell in cells if cell in GAPS] == ["#"]


def _without_label(text: str, loose: bool) -> tuple[str, str]:
    """Split text into its tiles and its label. Only a `loose` piece may be less than a board."""
    if numbering := _NUMBERING.match(text):
        tiles, label = _without_label(text[numbering.end() :].lstrip(), loose)
        return tiles, label or numbering[0]
    spaced = DATE.sub("date", text) if "/" in text or "-" in text else text
    if "-" in spaced and _HYPHENATED.fullmatch(spaced):
        text = spaced = spaced.replace("-", " ")
    if ":" in spaced or "=" in spaced:
        spaced = re.sub(r"['\"]? ?([:=])", r"\1 ", spaced)
    spaced = _without_marks(spaced)
    words = (re.sub(" */ *", "/", spaced) if "/" in spaced else spaced).split()
    cells = [*map(_cells, words)]
    if 0 in cells and max(cells) < FEWEST_LABELLED:  # a row, as in `DF_ GCH EAB`, may be a word
        rows = [word for word in words if len(word) in (3, 4) and _LETTERED_ROW.fullmatch(word)]
        for group in ([row for row in rows if len(row) == n] for n in (3, 4)):
            if len(group) > 1 and nearly_a_board("".join(group)):
                cells = [len(w) if w in group else n for w, n in zip(words, cells, strict=True)]
    is_row = len(words) == 1 and _LETTERED_ROW.fullmatch(words[0]) and not _GOAL.fullmatch(words[0])
    if (all(cells) or is_row) and (loose or sum(cells) >= FEWEST_LABELLED):
        return text, ""
    start = end = at = most = 0  # the longest run of tiles
    for run in ([*same] for _, same in groupby(cells, bool)):
        if sum(run) > most:
            start, end, most = at, at + len(run), sum(run)
        at += len(run)
    tiles, label = " ".join(words[start:end]), " ".join(words[:start] + words[end:])
    if most >= FEWEST_LABELLED:
        clear = sum(cells) - most <= most // 2
    else:
        clear = loose and end == len(words) and most > 1 and label.endswith((":", "="))
    if clear:
        return tiles, label
    numbers = sum(n > 0 and not word.isalpha() for n, word in zip(cells, words, strict=True))
    if most < FEWEST_LABELLED and (2 * numbers <= len(words) or not loose):
        return "", " ".join(words)
    return text, ""  # tiles with a slip among them, which will be an error


@lru_cache(maxsize=1024)
def _cells(word: str) -> int:
    """Count the cells that a word is, or could be with a slip in it. Another word has none."""
    if word in TILES or SIZE.fullmatch(word):
        return 1
    if "/" in word:
        parts = [*filter(None, word.split("/"))]
        if nearly_a_board("".join(parts)):
            return max(len(word), FEWEST_LABELLED)
        return 2 * len(parts) * all(map(_cells, parts))  # double, as rows are a sign of a board
    if _NOT_TILES.fullmatch(word):
        return 0
    if len(word) >= FEWEST_LABELLED and nearly_a_board(word):
        return len(word)
    digits = sum(map(str.isdigit, word))
    return int(digits > 0 and 2 * (digits + sum(map(word.count, "_.-*#?"))) >= len(word))


def fill_blank(texts: list[str], rows: Rows) -> tuple[Rows, bool] | None:
    """Put a gap where the text of a row has an empty cell or a space for one.

    Returns the rows, and whether that is a guess, since nothing but a short row shows the blank.
    """
    if any(GAPS.intersection(row) for row in rows):
        return None
    if len(texts) == 1:
        cells = _table_cells(texts[0].strip("'\"\n"))
        if len(cells) == 1:
            return [list(texts[0].strip("'\"").replace(" ", "_"))], True
        return [cells], False
    width = max(map(len, rows))
    short = [at for at, row in enumerate(rows) if len(row) < width]
    if len(short) != 1 or len(texts) != len(rows):
        return None
    at = short[0]
    text = texts[at]
    if len(cells := _table_cells(text)[:width]) == 1:
        cells = _spaced_cells(text, [*texts[:at], *texts[at + 1 :]], width)
    unwritten = cells[-1] == "_" and text.removesuffix(" ")[-1].isalnum()
    return [*rows[:at], cells, *rows[at + 1 :]], unwritten


def _table_cells(text: str) -> list[str]:
    if "|" in text:
        text = text.strip().removeprefix("|").removesuffix("|")
    return [cell.strip(" '\"") or "_" for cell in re.split("[,;\t|]", text)]


def _spaced_cells(text: str, full: list[str], width: int) -> list[str]:
    """Find the blank in a row by how it lines up with the full rows, or else by its spaces."""
    is_compact = len(full[0].strip("| ")) == width
    pattern = r"[^\s|]" if is_compact else r"[^\s|]+"
    spans = [[found.span() for found in re.finditer(pattern, row)] for row in full]
    columns = [
        (min(start for start, _ in column), max(end for _, end in column))
        for column in zip(*spans, strict=False)
    ]
    words = list(re.finditer(pattern, text))
    cells = [
        "".join(word[0] for word in words if word.start() < end and start < word.end()) or "_"
        for start, end in columns
    ]
    aligned = len({tuple(row) for row in spans}) == 1 or any("  " in row for row in full)
    has_room = is_compact or "  " in text
    if (
        aligned
        and has_room
        and [cell for cell in cells if cell != "_"] == [word[0] for word in words]
    ):
        return cells
    cells = re.sub(r"^  | {3}|  $", " _ ", text).split()
    return cells + ["_"] * (len(cells) == width - 1 and "_" not in cells)
