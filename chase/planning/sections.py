"""A TOML file split at its headings, so that tables can move with their comments."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve, frozen

from chase.planning.parts import LISTS, Address, standard_name

_HEADING = re.compile(r"(\s*)\[\[?\s*([^\[\]#=]+?)\s*\]\]?(\s*(?:#.*)?\n)")
END: Address = ("end",)
"""The address of the last section, which holds only the comments at the end of the file."""


@frozen
class Section:
    """One heading, with the comments above it and the lines under it."""

    address: Address = ()
    gap: str = ""
    """Blank lines above it, and any comments that they set apart. These stay where they are."""
    lead: str = ""
    """The comments right above its heading, which go where it goes."""
    heading: str = ""
    body: str = ""

    @property
    def name(self) -> str:
        """The dotted name in its heading, as the file spells it."""
        return found[2] if (found := _HEADING.fullmatch(self.heading)) else ""

    def renamed(self, name: str) -> "Section":
        heading = f"[[{name}]]" if isinstance(self.address[-1], int) else f"[{name}]"
        found = _HEADING.fullmatch(self.heading)
        return evolve(self, heading=f"{found[1]}{heading}{found[3]}" if found else f"{heading}\n")


@lru_cache(8)
def split_sections(text: str) -> tuple[Section, ...]:
    """Split valid TOML into sections. The first and the last have no heading."""
    sections: list[Section] = []
    counts, current = Counter[Address](), Section()
    for lines, heading in _bodies(text if text.endswith("\n") or not text else f"{text}\n"):
        body, gap, lead = _trailing(lines)
        sections.append(evolve(current, body=body))
        current = Section(_address(heading, counts) or END, gap, lead, heading)
    return *sections, current


def joined(sections: list[Section]) -> str:
    return "".join(s.gap + s.lead + s.heading + s.body for s in sections)


def _bodies(text: str) -> Iterator[tuple[list[str], str]]:
    """Each run of lines, with the heading that ends it."""
    lines: list[str] = []
    for line in re.findall(r"[^\n]*\n", text):
        if _HEADING.fullmatch(line) and _is_whole(lines):
            yield lines, line
            lines = []
        else:
            lines.append(line)
    yield lines, ""


def _is_whole(lines: list[str]) -> bool:
    """False in the middle of a long string or list, where a line may only look like a heading."""
    try:
        tomllib.loads("".join(lines))
    except tomllib.TOMLDecodeError:
        return False
    return True


def _trailing(lines: list[str]) -> tuple[str, str, str]:
    """Split the lines under a heading into its body, and the next section's gap and lead."""
    end = len(lines)
    while end and lines[end - 1].strip()[:1] in ("", "#") and _is_whole(lines[: end - 1]):
        end -= 1
    blanks = [number for number in range(end, len(lines)) if not lines[number].strip()]
    first, last = (blanks[0], blanks[-1] + 1) if blanks else (end, end)
    return "".join(lines[:first]), "".join(lines[first:last]), "".join(lines[last:])


def _address(heading: str, counts: Counter[Address]) -> Address:
    address: Address = ()
    table = tomllib.loads(heading)
    while table:
        ((name, inner),) = table.items()
        table = inner[0] if isinstance(inner, list) else inner
        address = (*address, standard_name(name))
        if standard_name(name) in LISTS:
            counts[address] += not table
            address = (*address, max(0, counts[address] - 1))
    return address
