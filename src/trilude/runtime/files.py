"""Reading text as people save it, and writing files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from trilude.core.errors import InputError
from trilude.core.text import printable
from trilude.runtime.decoding import decode


def file_error(verb: str, path: Path | str, error: OSError) -> InputError:
    """Turn the system's complaint into a sentence: `Cannot read x: no such file or directory.`"""
    reason = (error.strerror or str(error)).rstrip(".")
    return InputError(f"Cannot {verb} {printable(str(path))}: {reason[:1].lower()}{reason[1:]}.")


def read_text(path: Path, max_bytes: int) -> str:
    """Read and decode a user's file. Raises InputError if it is unreadable or too large."""
    try:
        with path.open("rb") as file:
            data = b""
            # `read` sets aside all the room that it is offered, so the offer starts small.
            while more := file.read(min(len(data) + 2**20, max_bytes + 1 - len(data))):
                data += more
    except OSError as error:
        raise file_error("read", path, error) from None
    if len(data) > max_bytes:
        raise InputError(f"{printable(str(path))} is too large: the limit is {max_bytes:,} bytes.")
    return decode(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is complete. Raises OSError."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, content: str | bytes) -> None:
    """Write a file that the user asked for, text as UTF-8. Raises InputError."""
    try:
        with replacing(path) as file:
            file.write(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise file_error("write", path, error) from None
