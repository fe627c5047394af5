"""Telling which lab, and which course, a student's folder holds."""

from pathlib import Path

from trilude.labs import bundle, checks
from trilude.labs.course import configured
from trilude.labs.exercise import Lab


def lab_at(folder: Path, config: Path | None = None) -> Lab:
    """Return a folder's lab, as `config` sets it or as it was handed out. Raises InputError."""
    lab = checks.lab_in(folder)
    if config is None and (folder / bundle.NAME).is_file():
        handed_out = bundle.lab_in(folder / bundle.NAME)
        return handed_out if handed_out.game == lab.game else lab
    return configured(lab, config)
