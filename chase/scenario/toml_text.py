"""Reading a file as TOML, with a message that names the likely slip when it is not."""

import re
import tomllib
from pathlib import Path
from typing import Any

from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault, shown
from chase.scenario.values import BACKSLASH


def read_text(path: Path) -> str:
    """A file's text. Raises BadFileError if it is unreadable, too large or not UTF-8."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limits.FILE_BYTES + 1)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        mend = "this is not UTF-8 text (UTF-16 or ANSI, perhaps): save it again as UTF-8"
        raise BadFileError(str(path), [Fault(f"line {line}", mend)]) from None
    except OSError as error:
        raise BadFileError(str(path), [Fault("", f"cannot be read: {error.strerror}")]) from None
    if len(text) > limits.FILE_BYTES:
        mend = f"it is over {limits.FILE_BYTES:,} characters: split the chase into several files"
        raise BadFileError(str(path), [Fault("", mend)])
    return text


DOTTED_KEY = 'a key has dots in it: write ps, or "P.S." in quotes'
_SYNTAX_MISTAKES = {
    r"\x00": "this is not UTF-8 text (UTF-16, perhaps): save it again as UTF-8",
    r"=\s*[\[{]?\s*[“”‘’„]|=\s*\"[^\"]*[“”]\s*$": 'it has curly quotes: use straight ones (")',
    r'"[^"]*\\[^"\\]': BACKSLASH,
    r"^\s*```": "this is a Markdown fence: take out both lines of backticks",
    r"[\xa0\u3000]": "it has a non-breaking space: type an ordinary one",
    r"=\s*[-+]?\d+,\d": "a number has a comma: write 1.5 or 1500",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true or false in lower case",
    r"^\s*[^=\"']*\.\s*=": DOTTED_KEY,
    r"^\s*\w+ +\w[\w ]*=": "a key has a space in it: join its words with _",
    r"=\s*(?!true\b|false\b)([^\W\d]|[-+]?\d[\d.]*\s*[^\s\d.#,}\]])": "put the value in quotes",
    r"^\s*\w+\s*:": "write key = value, with an equals sign",
}


# tomllib runs out of memory on the first, and makes of the second a number too long to print.
_ENDLESS = re.compile(r"(?<![\w-])(?:(?:[\w-]++\.){100}|0[xob]\w{100})")


_KEY = "(?:dodge|spd|speed)"
_SIGNED = rf"""(?i:(?<![\w-])(?:{_KEY}|"{_KEY}"|'{_KEY}')[ \t]*=[ \t]*)(\+\d+)(?![\w.])"""
_STRING_OR_COMMENT = (
    r'"""(?:[^\\]|\\[\s\S])*?"{3,5}|"(?:[^"\\\n]|\\.)*"' r"|'''[\s\S]*?'{3,5}|'[^'\n]*'|#.*"
)


def _quote_plus_signs(text: str) -> str:
    """Turn `dodge = +3` into `dodge = "+3"`, and `spd` likewise: tomllib drops the sign."""

    def quote(found: re.Match[str]) -> str:
        return found[0].replace(found[1], f'"{found[1]}"') if found[1] else found[0]

    if "+" not in text or not re.search(_SIGNED, text):
        return text
    return re.sub(f"{_SIGNED}|{_STRING_OR_COMMENT}", quote, text)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Parse TOML, keeping the signs that matter. Raises BadFileError naming the likely slip."""
    fault = Fault("", "it nests too deeply or has an endless number: simplify it")
    try:
        if not _ENDLESS.search(text):
            return tomllib.loads(_quote_plus_signs(text))
    except tomllib.TOMLDecodeError as error:
        fault = _toml_fault(text, str(error))
    except (RecursionError, ValueError):
        pass
    raise BadFileError(source, [fault])


def _toml_fault(text: str, message: str) -> Fault:
    lines = text.split("\n")
    found = re.search(r" \(at (?:line (\d+).*|end of document)\)", message)
    number = int(found[1]) if found and found[1] else len(lines)
    cause = message[: found.start()] if found else message
    line = lines[number - 1][:200]
    if re.match(r"Cannot (overwrite|declare)", cause):
        mend = "this is given twice: keep one, or use [[double brackets]] for each of a list"
    else:
        likely = (mend for pattern, mend in _SYNTAX_MISTAKES.items() if re.search(pattern, line))
        mend = next(likely, f"{cause}: check its quotes and brackets")
    return Fault(f"line {number}", f"not valid TOML at{shown(line)}: {mend}")
