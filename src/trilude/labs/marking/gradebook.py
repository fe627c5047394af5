"""Putting a class's marks into a roster: matching students to its rows, and saying what is left."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from trilude.core.text import count, printable, quote
from trilude.labs.marking.classroom import Row
from trilude.labs.marking.marksheet import as_text
from trilude.labs.marking.rosters import Person, Roster
from trilude.labs.marking.work import Student
from trilude.labs.report import number

_EXCUSED = re.compile(r"(?i)ex(cused|empt)?")


class Gradebook(NamedTuple):
    content: bytes
    report: str  #: what the teacher should know before uploading it


def fill(
    roster: Roster, rows: Sequence[Row], system: str, out_of: float, scale_to: float | None = None
) -> Gradebook:
    """Fill in the roster's column for a download from `system`, and take lateness from it."""
    owners, by_name = _match(roster, rows, system)
    texts: dict[int, str] = {}
    excused, replaced = [], []
    decimal_mark = roster.sheet.decimal_mark
    for person in roster.people:
        before, row = roster.cell(person.row, roster.column), owners.get(person.row)
        if row:
            row.late |= person.late
        if _EXCUSED.fullmatch(before):
            excused.append(person)
        elif row and row.marks.score is not None:
            mark = row.marks.score * (scale_to or out_of) / out_of
            texts[person.row] = number(round(mark, 2)).replace(".", decimal_mark)
            if before and _plain_number(before) != _plain_number(texts[person.row]):
                replaced.append(f"{person} (was {before})")
    kind = f"{roster.system}'s gradebook" if roster.system else "a plain list"
    matched = f", {by_name} of them matched by name alone" if by_name else ""
    lines = [
        f"Read {roster.sheet.name} as {kind}, and filled in {count(len(texts), 'mark')} "
        f"under {quote(roster.title, 60)}{matched}."
    ]
    if roster.out_of and roster.out_of != (scale_to or out_of):
        lines.append(
            f"These marks are out of {number(scale_to or out_of)}, but the column is out of "
            f"{number(roster.out_of)}. To scale them, add --points {number(roster.out_of)}."
        )
    if roster.system and roster.sheet.encoding != "utf-8":
        lines.append("Like the roster, it is not UTF-8. If the upload fails, save it as CSV UTF-8.")
    owned = {id(row) for row in owners.values()}
    absent = [person for person in roster.people if person.row not in owners]
    nobody = [row for row in rows if id(row) not in owned]
    for heading, items in (
        ("Handed in nothing, and left as they were", [p for p in absent if p not in excused]),
        ("Work that matches nobody, or no one row alone", list(map(_described, nobody))),
        ("Excused, and left so", excused),
        ("Earlier marks that were replaced", replaced),
    ):
        if items:
            lines += [f"{heading}:", *(f"  {printable(str(item))}" for item in items)]
    if roster.new_title:
        texts = {person.row: "" for person in roster.people} | texts
        texts |= {} if roster.head is None else {roster.head: as_text(roster.new_title)}
    return Gradebook(roster.sheet.edited(roster.column, texts), "\n".join(lines))


def _described(row: Row) -> str:
    student = row.student
    known_as = f" ({student.id})" if student.id not in ("", student.name) else ""
    score = row.marks.score
    got = "not marked" if score is None else f"with a score of {number(score)}"
    return f"{student.name}{known_as}, {got}"


def _plain_number(text: str) -> str:
    return re.sub(r"(\.\d*?)0+$", r"\1", text.replace(",", ".")).rstrip(".")


def _match(roster: Roster, rows: Sequence[Row], system: str) -> tuple[dict[int, Row], int]:
    """Return the work of each row of the roster that has one, and how many went by name alone."""
    people, same_system = roster.people, bool(system) and system == roster.system

    def ids(person: Person) -> Iterable[str]:
        # One system's numbers mean nothing to another.
        own = [person.own_id] if same_system or not system else []
        return _id_keys(own if same_system else own + person.ids)

    by_id, by_group = _index(people, ids), _index(people, lambda p: _name_keys(p.group, False))
    by_name = [
        _index(people, lambda p: _name_keys(" ".join(p.names), False)),
        _index(people, lambda p: {k for n in _spellings(p.names) for k in _name_keys(n, True)}),
    ]

    def find(student: Student) -> tuple[set[int], bool]:
        name = _name_keys(student.name, False)
        if same_system and (group := _look_up(by_group, name)):
            return group, False  # a team's download has the team's name and number
        found = _look_up(
            by_id, _id_keys([student.id, student.email, "" if system else student.name])
        )
        named = set() if same_system else _look_up(by_name[0], name) or _look_up(by_name[1], name)
        # Where the ID and the name point at different rows, neither can be trusted.
        both = found & named if found and named else found or named
        return (both if len(both) == 1 else set()), not found

    found = [find(row.student) for row in rows]
    claims = Counter(line for lines, _ in found for line in lines)
    owners = {line: row for row, (lines, _) in zip(rows, found, strict=True) for line in lines}
    named_only = sum(named for lines, named in found for line in lines if claims[line] == 1)
    return {line: row for line, row in owners.items() if claims[line] == 1}, named_only


def _index(people: list[Person], keys: Callable[[Person], Iterable[str]]) -> dict[str, set[int]]:
    index = defaultdict(set)
    for person in people:
        for key in keys(person):
            index[key].add(person.row)
    return index


def _look_up(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return {row for key in keys for row in index.get(key, ())}


def _id_keys(ids: Iterable[str]) -> set[str]:
    """An address stands for its login too. A spreadsheet may turn `007` into `7` or `7.0`."""
    keys = {part for text in ids for part in (text.casefold(), text.casefold().partition("@")[0])}
    return {re.sub(r"^'?0*(\d+)([.,]0+)?$", r"\1", key) for key in keys} - {""}


def _spellings(cells: list[str]) -> list[str]:
    """A name may be all the cells, or in a list without a header, any one or two of them."""
    pairs = [" ".join(cells[at : at + 2]) for at in range(len(cells) - 1)]
    return [" ".join(cells), *pairs, *(cell for cell in cells if len(cell.split()) > 1)]


def _name_keys(name: str, any_order: bool) -> set[str]:
    """Run a name's words together, without accents, as Canvas does. Any word may come first."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", bare.casefold())
    firsts = range(len(words) if any_order else min(len(words), 1))
    return {"".join(words[first:] + words[:first]) for first in firsts}
