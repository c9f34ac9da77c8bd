"""Applying a fault's ready-made fix to a file, leaving its comments and layout as they are."""

import re
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from chase.scenario.faults import BadFileError, Fault, Fix
from chase.scenario.files import write_atomically
from chase.scenario.quantities import quoted
from chase.scenario.toml_text import parse_toml

# A number after an equals sign, or a string that begins with one.
_VALUE = re.compile(
    r"""=[ \t]*([-+]?\d[\d_.]*(?![\w:-])|"[ +]*\d(?:[^"\\\n]|\\.)*"|'[ +]*\d[^'\n]*')"""
)


def apply_fix(fix: Fix, path: Path) -> Path:
    """Rewrite the value on disk, and return the file that was changed.

    `path` is the file that was being opened. A fix for a character file that it names goes to
    that file instead. Raises BadFileError if the file has changed or cannot be written.
    """
    path = fix.file or path
    try:
        write_atomically(path, fixed_text(path.read_bytes().decode(), fix, str(path)))
    except (OSError, UnicodeError) as error:
        why = getattr(error, "strerror", None) or "it is not UTF-8 text"
        raise BadFileError(str(path), [Fault("", f"cannot be rewritten: {why}")]) from None
    return path


def fixed_text(text: str, fix: Fix, source: str = "") -> str:
    """`text` with the one value rewritten: for an unsaved draft, when `fix.file` is None."""
    if _value_at(text, fix, source) == fix.old:
        # Editing with tomlkit would regroup the tables. So each place that looks like the value
        # is tried, and the parser says which one is meant.
        for found in _VALUE.finditer(text):
            if str(fix.address[-1]) in text[max(0, found.start() - 100) : found.start()]:
                changed = text[: found.start(1)] + quoted(fix.new) + text[found.end(1) :]
                try:
                    if _value_at(changed, fix, source) == fix.new:
                        return changed
                except BadFileError:
                    continue
    mend = f"the file is no longer as it was: open it again, or write {fix.line} yourself"
    raise BadFileError(source, [Fault("", mend)])


def _value_at(text: str, fix: Fix, source: str) -> Any:
    try:
        table: Any = parse_toml(text.removeprefix("\ufeff"), source)
        return reduce(getitem, fix.address, table)
    except (LookupError, TypeError):
        return None
