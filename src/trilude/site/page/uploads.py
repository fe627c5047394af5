"""A student's files as they leave the page and come back to it."""

import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import PurePosixPath

from trilude.core.errors import InputError
from trilude.core.text import listing, printable
from trilude.labs.exercise import Files
from trilude.runtime.decoding import decode

_LARGEST_FILE = 2**20


def pack(files: Files) -> bytes:
    """Return a zip that `lab grade` takes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def unpack(wanted: Sequence[str], name: str, content: bytes) -> dict[str, str]:
    """Return the text of those wanted files that an upload is, or has. Raises InputError."""
    shown = printable(name)
    if not name.lower().endswith(".zip"):
        found = dict.fromkeys(_chosen(wanted, [name], shown), content)
    else:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                chosen = _chosen(wanted, archive.namelist(), shown).items()
                found = {file: archive.open(at).read(_LARGEST_FILE + 1) for file, at in chosen}
        except InputError:
            raise
        except Exception:  # zipfile has a different error for each kind of damage
            raise InputError(f"{shown} is damaged, or has a password.") from None
    if any(len(data) > _LARGEST_FILE for data in found.values()):
        raise InputError(f"{shown} is too large for a lab.")
    texts = {file: decode(data) for file, data in found.items()}
    if any("\0" in text for text in texts.values()):
        raise InputError(f"{shown} is not text.")
    return texts


def _chosen(wanted: Sequence[str], names: Sequence[str], upload: str) -> dict[str, str]:
    """Say which name stands for each wanted file, as `mm (1).py` does for `mm.py`."""
    chosen = {}
    for file in wanted:
        alike = re.compile(rf"{file.removesuffix('.py')}([\W_\d].*)?\.py(\.txt)?", re.IGNORECASE)
        matches = [name for name in names if alike.fullmatch(PurePosixPath(name).name)]
        if len(matches) > 1:
            raise InputError(f"{upload} has {printable(listing(matches))}. Upload only one.")
        if matches:
            chosen[file] = matches[0]
    if not chosen:
        raise InputError(f"{upload} is not {listing(wanted, 'or')}, nor a zip that has it.")
    return chosen
