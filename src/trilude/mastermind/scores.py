"""Reading and writing scores."""

import re
from collections.abc import Sequence

from trilude.core.arguments import as_text
from trilude.core.errors import InputError
from trilude.core.text import count, quote

Score = tuple[int, int]  #: blacks, whites

#: Each way to name a black and a white. A score keeps to one, and the first that fits is taken,
#: so B is a white only beside an A, as in the Chinese game 1A2B.
_MARKS = (
    *(("b", "w"), ("b", "c"), ("a", "b"), ("r", "w"), ("k", "w"), ("x", "o")),
    *(("+", "-"), ("#", "+")),
    *(("black", "white"), ("bull", "cow"), ("red", "white"), ("hit", "blow")),
    *(("exact", "partial"), ("⚫", "⚪"), ("🔴", "⚪"), ("●", "○"), ("🟩", "🟨")),
)
_NAMES = sorted({name for pair in _MARKS for name in pair}, key=len, reverse=True)
_NAME = "|".join(re.escape(name) + "s?" * (len(name) > 1) for name in _NAMES)
_NUMBER_WORDS = ("zero|no", "one", "two", "three", "four", "five", "six", "seven", "eight")
#: A peg that earned no mark. Beside marks other than `+`, a `-` is one too.
_MISS = "[._·⬛]"
_COUNT = "0|[1-9][0-9]*"
_LONGEST_LINE = 200


def read_score(score: str | Sequence[int], pegs: int) -> Score:
    """Read `bww`, `-`, `1,2`, `1b2w`, `1A2B`, `1 bull 2 cows` and the like. Raises InputError."""
    black, white = _read_counts(score, pegs)
    if black + white > pegs:
        raise InputError(f"That score has {black + white} marks, but there are only {pegs} pegs.")
    if (black, white) == (pegs - 1, 1):
        raise InputError(
            f"No guess scores {count(black, 'black')} and 1 white: "
            "the last peg has no other place to go."
        )
    return black, white


def _read_counts(score: str | Sequence[int], pegs: int | None) -> Score:
    text = _tidied(as_text(score, _LONGEST_LINE, "A score is text or a pair of numbers", ","))
    if text in ("-", "0", "none", "nothing"):
        return 0, 0
    if pair := re.fullmatch(rf"({_COUNT})(?:\s*[,;:/+-]\s*|\s+)({_COUNT})", text):
        return int(pair[1]), int(pair[2])
    miss = _MISS if re.fullmatch(rf"([\s,+-]|{_MISS})*", text) else f"{_MISS}|-"
    if re.search("[0-9]", text):
        counted, misses = _counted_marks(text, "-" in miss), 0
    else:
        text, misses = re.subn(miss, " ", text)
        counted = _counted_marks(text, False)
    for marks in _MARKS:
        if (counted or (misses and not text.strip(" ,"))) and all(
            name in marks for _, name in counted
        ):
            black, white = (sum(n for n, name in counted if name == mark) for mark in marks)
            if misses and pegs not in (None, black + white + misses):
                raise InputError(
                    f"{quote(score)} has {count(misses, 'sign')} for a peg with no mark, so it "
                    f"needs one sign for each of the {pegs} pegs. Or write it like bww or 1,2."
                )
            return black, white
    raise InputError(
        f"{quote(score)} is not a score. Write it like bww, 1b2w or 1,2, or - for none."
    )


def _tidied(text: str) -> str:
    """Take a score out of its brackets and quotes, and write its numbers in digits."""
    text = text.lower() if len(text) <= _LONGEST_LINE else "too long"
    text = re.sub("[−–]", "-", text.replace("\ufe0f", "")).strip()
    text = re.sub(r"""(['"])([^'"]+)\1""", r"\2", text)
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1]
    for number, word in enumerate(_NUMBER_WORDS):
        text = re.sub(rf"\b({word})\b", str(number), text)
    return re.sub(r"\band\b|\bpegs?\b|(?<=[a-z]{3})\.$", " ", text).strip()


def _counted_marks(text: str, hyphens_part: bool) -> list[tuple[int, str]]:
    """Split `bww`, `1b2w` or `b1 w2` into counts and marks, unless anything else is in it."""
    if hyphens_part:
        text = re.sub(r"(?<=[^\s:=])\s*-\s*(?=\S+\s*[^\s0-9]|[^\s0-9])", " ", text)
    if text[-1:].isdigit():
        item = rf"(?P<mark>{_NAME})[\s:=]*(?P<times>{_COUNT})"
    else:
        item = rf"(?:(?P<times>{_COUNT})\s*)?(?P<mark>{_NAME})"
    if not re.fullmatch(r"\s*@(\s*(?:[,;/]\s*)?@)*\s*", re.sub(item, "@", text.replace("@", "?"))):
        return []
    found = [(each["times"], each["mark"].removesuffix("s")) for each in re.finditer(item, text)]
    if any(times for times, _ in found) and len({mark for _, mark in found}) < len(found):
        return []  # a mark with a count comes only once
    return [(int(times or 1), mark) for times, mark in found]


def score_reading(text: str) -> str:
    """Say how a valid score was read, if other players would mean something else by it.

    In the game 1A2B, `2B` is two whites. Some use X for a miss and O for a white, or + for a white
    and - for a miss. And `0` may be all that is left of `0,2`.
    """
    tidied = _tidied(text)
    doubtful = rf"0|[0-9]+\s*b|b\s*[0-9]+|([xo\s,;/-]|{_MISS})*|([0-9#+\s,;/:=-]|{_MISS})*"
    is_pair = re.fullmatch(r"[0-9]+[\s,;/:+-]+[0-9]+", tidied)
    if is_pair or not re.fullmatch(doubtful, tidied):
        return ""
    black, white = _read_counts(text, None)
    if not black + white and "0" not in tidied:
        return ""
    reading = f"{count(black, 'black')} (right place) and {count(white, 'white')}"
    remedy = f" For the other way round, type {white},{black}." * (black != white)
    if not black and "-" in tidied:
        remedy = " For no marks, type one - or 0,0."
    return f"{quote(text.strip())} is read as {reading}.{remedy}"


def write_score(black: int, white: int) -> str:
    """Write a score as `bww`, or `-` for none."""
    return "b" * black + "w" * white or "-"
