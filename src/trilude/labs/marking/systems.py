"""The downloads whose names have a fixed form: Moodle, Blackboard, Gradescope and Canvas."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from trilude.core.errors import InputError
from trilude.core.text import count
from trilude.labs.marking.work import Download, Student, Work, may_be_work, shared_start, tidy
from trilude.labs.packing import Entry
from trilude.runtime.decoding import decode

_METADATA = "submission_metadata.yml"
_LARGEST_METADATA = 256 * 2**20
_LARGEST_RECEIPT = 2**20


class _Claim(NamedTuple):
    """A file with a system's name in its path."""

    found: re.Match[str]
    folder: tuple[str, ...]  #: where that name is
    entry: Entry  #: under the path that its student gave it


#: The claims of each student, by the part of the name that the pattern calls `who`.
_Claims = dict[str, list[_Claim]]


def _moodle(claims: _Claims, others: list[Entry]) -> Iterator[Work]:
    for own in claims.values():
        found = own[0].found
        yield Work([Student(tidy(found["name"]), found["id"])], [claim.entry for claim in own])


def _canvas(claims: _Claims, others: list[Entry]) -> Iterator[Work]:
    for own in claims.values():
        entries = [claim.entry for claim in own]
        names = {entry.name for entry in entries}
        for number, entry in enumerate(entries):
            # Canvas numbers a file that is sent again, and then nothing could import it.
            first = re.sub(r"-\d+(?=\.\w+$)", "", entry.name)
            if len(entry.parts) == 1 and first not in names:
                entries[number] = entry.renamed(first)
                names.add(first)
        found = own[0].found
        student = Student(tidy(found["name"] or found["who"]), found["who"])
        yield Work([student], entries, late=any(claim.found["late"] for claim in own))


def _blackboard(claims: _Claims, others: list[Entry]) -> Iterator[Work]:
    # Both the assignment's title and a user name may have `_` in them, but only one is shared.
    title = shared_start(claims, "_")
    for who, own in claims.items():
        times = sorted({claim.found["time"] for claim in own})
        latest = [claim for claim in own if claim.found["time"] == times[-1]]
        user = name = who.removeprefix(title)
        for receipt in (claim.entry for claim in latest if claim.found["receipt"]):
            with suppress(InputError):
                first_line = decode(receipt.read(_LARGEST_RECEIPT)).partition("\n")[0]
                named = re.fullmatch(r"[^:]+: *(.+) \((.+)\)\s*", first_line)
                if named and who.endswith(named[2]):
                    name, user = named.groups()
        work = Work([Student(tidy(name), user)], [claim.entry for claim in latest])
        if len(times) > 1:
            work.notes.append(f"Of {count(len(times), 'attempt')}, the latest counts.")
        with suppress(ValueError):
            work.time = datetime.strptime(times[-1], "%Y-%m-%d-%H-%M-%S")
        yield work


def _gradescope(claims: _Claims, others: list[Entry]) -> Iterator[Work]:
    described: dict[str, Work] = {}
    for entry in [entry for entry in others if entry.name == _METADATA]:
        others.remove(entry)
        described |= _read_metadata(entry)
    for folder, own in claims.items():
        unknown = Work([Student(folder)], notes=[f"It is not in {_METADATA}."], nameless=True)
        work = described.get(folder, unknown)
        work.entries = [claim.entry for claim in own]
        yield work


def _read_metadata(entry: Entry) -> dict[str, Work]:
    import yaml

    # This loader makes only text, lists and dicts, so that an ID keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    works = {}
    try:
        for folder, facts in yaml.load(decode(entry.read(_LARGEST_METADATA)), loader).items():
            students = [
                Student(tidy(each[":name"]), each.get(":sid", "").strip(), each.get(":email", ""))
                for each in facts[":submitters"]
            ]
            if students:
                works[folder] = Work(students)
                with suppress(ValueError):
                    time = facts.get(":created_at", "").replace(" Z", "Z")
                    works[folder].time = datetime.fromisoformat(re.sub(r" (?=[+-])", "", time))
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        raise InputError(f"Cannot read {entry}: it is damaged. Export it again.") from None
    return works


#: Each system's pattern matches a file's or a folder's name. Its `file` is the student's own name.
_SYSTEMS: dict[str, tuple[str, Callable[[_Claims, list[Entry]], Iterator[Work]]]] = {
    "Moodle": (r"(?P<who>(?P<name>.+)_(?P<id>\d+))_assignsubmission_[a-z]+_?(?P<file>.*)", _moodle),
    "Blackboard": (
        r"(?P<who>.+?)_[^_]+_(?P<time>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_(?P<file>.+))",
        _blackboard,
    ),
    "Gradescope": (r"(?P<who>submission_\d+)(?P<file>)", _gradescope),
    "Canvas": (
        r"(?:(?!LATE_|anon_)(?P<name>\S+?)_)?(?P<late>LATE_|late_)?(?P<who>\d+|anon_[^\W_]+)_"
        r"(?:\d+_(?P<file>.+)|(?:text|link)\.html)",
        _canvas,
    ),
}


def recognise(entries: list[Entry]) -> Download | None:
    """Sort the files by student, if most are named as one system names them. Raises InputError."""
    files = [entry for entry in entries if entry.name]
    for system, (pattern, read) in _SYSTEMS.items():
        claims, others = _claim(re.compile(pattern), files)
        if _convincing(claims, others):
            works = list(read(claims, others))
            return Download(system, f"a download from {system}", works, others)
    return None


def _claim(pattern: re.Pattern[str], files: list[Entry]) -> tuple[_Claims, list[Entry]]:
    claims: _Claims = {}
    others = []
    for entry in files:
        for depth, part in enumerate(entry.parts):
            if found := pattern.fullmatch(part):
                own = [*filter(None, [found["file"]]), *entry.parts[depth + 1 :]] or [part]
                claim = _Claim(found, entry.parts[:depth], entry.renamed(*own))
                claims.setdefault(found["who"], []).append(claim)
                break
        else:
            others.append(entry)
    return claims, others


def _convincing(claims: _Claims, others: list[Entry]) -> bool:
    """Say whether these are a download, and not a few such names inside students' own folders."""
    folders = {own[0].folder for own in claims.values()}
    unclaimed = {entry.parts[0] for entry in others if may_be_work(entry)}
    if len(claims) == 1:
        return not unclaimed
    return len(folders) < len(claims) >= len(unclaimed)
