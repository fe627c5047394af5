"""Reading a Jupyter or Colab notebook as the module that its code cells make."""

import json
import re

from trilude.core.errors import InputError
from trilude.labs.child.loader import NOTEBOOK
from trilude.labs.parsing import parse
from trilude.runtime.decoding import decode

#: The cell magics whose cells are still Python.
_PYTHON_CELLS = re.compile(r"\s*%%(writefile|file|time|timeit|capture|prun|python3?)\b.*")
#: A shell command, a line magic, either one assigned to a name, or a request for help.
_NOT_PYTHON = re.compile(r"(?m)^([ \t]*)(?:(?:\w+\s*=\s*)?(?:!(?!=)|%[A-Za-z]).*|[\w.]+\?\??)$")
_FUTURE = re.compile(r"(?m)^from __future__ import .*\n?")


def as_module(name: str, content: bytes) -> tuple[bytes, list[str]]:
    """Return a notebook's code, and notes on the cells that were left out. Raises InputError."""
    try:
        cells = json.loads(decode(content))["cells"]
        codes = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"Cannot read {name}: it is damaged, or is not a notebook.") from None
    kept, notes = [], []
    for number, code in enumerate(codes, 1):
        if magic := _PYTHON_CELLS.match(code):
            code = code[magic.end() :]
        elif code.lstrip().startswith("%%"):
            continue
        if parse(code) is None:
            code = _NOT_PYTHON.sub(r"\1pass", code)
        if parse(code) is None:  # in a notebook, that stops no other cell
            notes.append(f"Code cell {number} of {name} has a syntax error, and was left out.")
        else:
            kept.append(code)
    text = "\n\n".join(kept) + "\n"
    futures = "".join(dict.fromkeys(_FUTURE.findall(text)))
    return (NOTEBOOK + futures + _FUTURE.sub("", text)).encode(errors="replace"), notes
