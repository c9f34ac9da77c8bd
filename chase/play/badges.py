"""Each runner's token, short name and colour. Every screen takes them from here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from attrs import evolve, frozen
from rich.cells import cell_len

from chase.engine.track import Track
from chase.scenario.model import Runner, Side


class Colour(NamedTuple):
    """One hue as 0xRRGGBB, for a dark background and for a light one."""

    bright: int
    deep: int


# Every one is among a terminal's 256 colours. Quarry wear cool ones, and pursuers hot ones.
COLOURS = {
    Side.QUARRY: (
        Colour(0x5FD7FF, 0x005FAF),
        Colour(0x5FD75F, 0x005F00),
        Colour(0xAF87FF, 0x5F00D7),
        Colour(0xC6C6C6, 0x444444),
        Colour(0xD7FF5F, 0x5F5F00),
        Colour(0x00D7AF, 0x005F5F),
        Colour(0x5F87FF, 0x0000D7),
        Colour(0xAFD7AF, 0x00875F),
    ),
    Side.PURSUER: (
        Colour(0xFF5F5F, 0xD70000),
        Colour(0xFFAF00, 0xAF5F00),
        Colour(0xFF87D7, 0xD7005F),
        Colour(0xD7AF87, 0x875F5F),
        Colour(0xD75FD7, 0x870087),
        Colour(0xFFFF00, 0x875F00),
        Colour(0xFF5F00, 0x870000),
        Colour(0xFFD7D7, 0x87005F),
    ),
}
_TITLES = """dr doctor prof professor mr mrs ms miss madam sir dame lord lady father mother brother
    sister aunt uncle nurse ranger agent officer constable detective inspector sheriff deputy
    captain major colonel lieutenant sergeant corporal private big little old young"""
_ARTICLES = ("the", "a", "an")
_SKIPPED = frozenset((*_ARTICLES, *_TITLES.split()))


@frozen
class Badge:
    """What stands for a runner where there is no room for its name."""

    letters: str
    """They begin with a capital for quarry, and are small for a pursuer."""
    number: str
    """The number at the end of its name, if there is one."""
    short_name: str
    colour: Colour

    @property
    def token(self) -> str:
        return self.letters + self.number


@lru_cache(maxsize=4)
def badges(track: Track) -> dict[int, Badge]:
    """Each runner's badge, the same for every viewer. A group shares its letters and its colour.

    Hidden runners are dealt theirs last, so that no other badge gives them away.
    """
    sheets = track.scenario.runners
    letters: dict[tuple[Side, str], str] = {}
    colours: dict[Side, dict[str, Colour]] = {side: {} for side in Side}
    given: dict[int, Badge] = {}
    shorts = Counter(_short(stem) for stem in {_stem(it.name)[0] for it in sheets if not it.hidden})
    for runner in sorted(range(len(sheets)), key=lambda n: sheets[n].hidden):
        sheet = sheets[runner]
        stem, number = _stem(sheet.name)
        if (sheet.side, stem) not in letters:
            letters[sheet.side, stem] = _free_letters(sheet, _short(stem), letters)
        worn, wardrobe = colours[sheet.side], COLOURS[sheet.side]
        colour = worn.setdefault(sheet.group or sheet.name, wardrobe[len(worn) % len(wardrobe)])
        short = stem if shorts[_short(stem)] > 1 else _short(stem)
        given[runner] = Badge(
            letters[sheet.side, stem], number, f"{short} {number}".strip(), colour
        )
    return given


def shared(some: Sequence[Badge]) -> Badge | None:
    """The badge for several runners at once, such as `g×3`, or None unless they are one group."""
    first, *rest = dict.fromkeys(some)
    if any((it.letters, it.colour) != (first.letters, first.colour) for it in rest):
        return None
    name = _stem(first.short_name)[0]
    return evolve(first, number=f"×{len(rest) + 1}", short_name=name) if rest else first


def _stem(name: str) -> tuple[str, str]:
    """`Ghoul` and `2` for `Ghoul 2`."""
    found = re.fullmatch(r"(.*\S) ([0-9]{1,3})", name)
    return (found[1], found[2]) if found else (name, "")


def _short(name: str) -> str:
    """`Okafor` for `Dr. Okafor`, `Wren` for `Wren the burglar`, `giant rat` for `A giant rat`."""
    words = name.split() or [name]
    given = words[0].lower() not in _ARTICLES
    while words[1:] and (words[0].endswith(".") or words[0].lower() in _SKIPPED):
        del words[0]
    proper = given and all(word[0].isupper() and word[1:] for word in words)
    return words[0] if proper or words[1:2] == ["the"] else " ".join(words)


def _free_letters(sheet: Runner, name: str, given: dict[tuple[Side, str], str]) -> str:
    taken = {letters.lower() for letters in given.values()}
    free = next(letters for letters in _abbreviations(name) if letters not in taken)
    return free.capitalize() if sheet.side is Side.QUARRY else free


def _abbreviations(name: str) -> Iterator[str]:
    """Ever longer or less likely ways to write a name, in letters that are one cell wide."""
    usable = [c for c in name.lower() if c.isalpha() and cell_len(c) == len(c.upper()) == 1]
    first, *rest = usable or ["x"]
    yield first
    yield from (first + second for second in rest)
    for length in count(1):
        yield from (first + other * length for other in ascii_uppercase.lower())
