"""Telling the tiles on a line from the words beside them."""

import re
from functools import lru_cache
from itertools import groupby

from trilude.sliding.reading.rows import without_marks
from trilude.sliding.reading.tiles import TILES, nearly_a_board

#: Fewer cells than this beside other words are part of a title, as in `Exam 2013`.
FEWEST_LABELLED = 6
SIZE = re.compile(r"\d{1,2} ?[xX×] ?\d{1,2}")
DATE = re.compile(r"\b(\d\d?/\d\d?/(19|20)\d\d|(19|20)\d\d[-/]\d\d[-/]\d\d)\b")
_HYPHENATED = re.compile(r"\s*\w+(-\w+){2,}\s*")
_LETTERED_ROW = re.compile(r"[A-Z0-9_.*#-]{2,10}|[a-z0-9_.*#-]{2,10}")
#: Words with digits that are not tiles: a time in seconds, or a name such as `t1` or `#1`.
_NOT_TILES = re.compile(r".*[:=]|\d\.\d{1,6}s?|[A-Za-z#]\d\d?")
GOAL = re.compile(
    r"\W*(the )?(goal|target|final|end)[ _]?(state|board|position|configuration)?( \d+)?\W*",
    re.IGNORECASE,
)


def split_label(text: str, loose: bool) -> tuple[str, str]:
    """Split text into its tiles and its label. Only a `loose` piece may be less than a board."""
    spaced = DATE.sub("date", text) if "/" in text or "-" in text else text
    if "-" in spaced and _HYPHENATED.fullmatch(spaced):
        text = spaced = spaced.replace("-", " ")
    if ":" in spaced or "=" in spaced:
        spaced = re.sub(r"['\"]? ?([:=])", r"\1 ", spaced)
    spaced = without_marks(spaced)
    words = (re.sub(" */ *", "/", spaced) if "/" in spaced else spaced).split()
    cells = [*map(_cells, words)]
    if cells == [0, 1] and len(words[0]) > 4:
        return "", spaced  # the usual title, such as `Puzzle 7`
    if 0 in cells and max(cells) < FEWEST_LABELLED:  # a row, as in `DF_ GCH EAB`, may be a word
        rows = [word for word in words if len(word) in (3, 4) and _LETTERED_ROW.fullmatch(word)]
        for group in ([row for row in rows if len(row) == n] for n in (3, 4)):
            if len(group) > 1 and nearly_a_board("".join(group)):
                cells = [len(w) if w in group else n for w, n in zip(words, cells, strict=True)]
    is_row = len(words) == 1 and _LETTERED_ROW.fullmatch(words[0]) and not GOAL.fullmatch(words[0])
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
    if word in TILES or SIZE.fullmatch(word) or (word.isdigit() and len(word) < FEWEST_LABELLED):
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
