"""The blocks that the printable sheet is made of. Every string in them is plain text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chase.engine.track import Track


class Heading(NamedTuple):
    words: str
    level: int = 2


class Paragraph(NamedTuple):
    words: str
    lead: str = ""
    """Set in bold before the words."""


class Aloud(NamedTuple):
    """Text for the GM to read aloud."""

    words: str


class Grid(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Chart(NamedTuple):
    """The map, with the number of each piece by its node."""

    track: Track
    numbers: Mapping[int, int]


class Boxes(NamedTuple):
    """One piece of the track to mark positions on."""

    title: str
    marks: Sequence[str]
    """How far into the piece each box ends. With none, the piece is a single box."""


class Lane(NamedTuple):
    """Pieces that follow one another, on a route or else on the main way."""

    route: str
    pieces: Sequence[Boxes]


class Card(NamedTuple):
    """A titled group that is kept on one page. `depth` counts the forks that it is inside."""

    title: str
    facts: str
    blocks: "Sequence[Block]" = ()
    depth: int = 0


class Columns(NamedTuple):
    blocks: "Sequence[Block]"


Block = Heading | Paragraph | Aloud | Grid | Chart | Lane | Card | Columns
