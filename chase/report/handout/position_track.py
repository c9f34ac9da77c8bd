"""The sheet's rows of boxes, on which the GM marks where each runner is."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import ceil

from chase.engine.node import Kind
from chase.engine.track import Track
from chase.engine.units import units
from chase.report.formatting import length
from chase.report.handout.blocks import Block, Boxes, Heading, Lane, Paragraph

_FEET_A_BOX = (10, 20, 50, 100, 200, 500)
_MOST_BOXES = 200


def position_track(track: Track, numbers: Mapping[int, int], metres: bool) -> Iterator[Block]:
    """A lane for each route and for each stretch between forks. An obstacle is one box."""
    nodes = [track[index] for index in numbers]
    whole = sum(node.length for node in nodes)
    box = units(next((n for n in _FEET_A_BOX if whole <= units(n) * _MOST_BOXES), _FEET_A_BOX[-1]))
    yield Heading("Where everyone is")
    yield Paragraph(
        f"Mark each runner in pencil or with a counter. A box is {length(box, metres)}, and an"
        " obstacle, a door or a finish has a box of its own."
    )
    for lane, same in groupby(nodes, lambda node: node.lane):
        pieces = []
        for node in same:
            count = ceil(node.length / box) if node.kind in (Kind.GROUND, Kind.WATER) else 0
            ends = (min(node.length, box * (n + 1)) for n in range(count))
            marks = [length(end, metres).split()[0] for end in ends]
            pieces.append(Boxes(f"{numbers[node.index]}. {node.name}", marks))
        yield Lane(route.name if lane and (route := track[lane].route) else "", pieces)
