"""What is true of a body, a place and the dice, in the words that lines use for their needs."""

import re
from collections.abc import Iterator
from functools import lru_cache

from chase.engine.node import Kind, Node
from chase.play.record import Event
from chase.scenario.looks import Figure, Look
from chase.scenario.model import Finish, Ground, Piece, Runner
from rules.conditions import Terrain, Weather

BODIES = {
    figure: ("four-legs",)
    if figure.on_all_fours
    else ("person",) * figure.human + ("hands", "two-legs")
    for figure in Figure
}

# A look says only how a piece is drawn: a logging road may be drawn as a street, and a kitchen as
# a ward. So these facts come from the words of its name.
NAMED = {
    "street": "street avenue sidewalk pavement boulevard",
    "stairs": "stair stairs steps staircase stairwell",
    "ward": "ward",
    "corridor": "corridor hallway passage",
    "tunnel": "tunnel drain culvert adit sewer",
    "mud": "mud bog marsh swamp ploughed reed",
    "ironwork": "catwalk gantry escape jib scaffolding",
    "ice": "ice icefall glacier frozen rink",
    "hinges": "door gate hatch grille",
}
_OUTDOOR_LOOKS = frozenset(Look) - {Look.STAIRS, Look.HALL, Look.WARD, Look.SEWER, Look.TOMB}
_RAINS = (Weather.LIGHT_RAIN, Weather.HEAVY_RAIN)


def body_facts(runner: Runner, other: Runner | None = None) -> frozenset[str]:
    """`other` is the target of an action, or the foe in a verdict."""
    theirs = (f"other-{fact}" for fact in BODIES[other.figure]) if other else ()
    return frozenset((*BODIES[runner.figure], *theirs))


@lru_cache(maxsize=256)
def place_facts(node: Node) -> frozenset[str]:
    return frozenset(_place_facts(node))


def _place_facts(node: Node) -> Iterator[str]:
    piece, here = node.piece, node.conditions
    look = piece.look if isinstance(piece, Ground) else None
    indoors = isinstance(piece, Piece) and piece.indoors
    outdoors = node.kind is Kind.GROUND and not indoors and look in (*_OUTDOOR_LOOKS, None)
    words = set(re.findall(r"\w+", node.name.lower())) if node.kind is not Kind.TRICK else set()
    named = {fact for fact, names in NAMED.items() if words.intersection(names.split())}
    if look not in (Look.STREET, None) or not outdoors:
        named.discard("street")
    yield from named
    if look and look not in NAMED and (outdoors or look not in _OUTDOOR_LOOKS):
        yield look
    if isinstance(piece, Finish):
        yield piece.look
    yield from (here.light, here.weather)
    facts = {
        "indoors": indoors,
        "outdoors": outdoors,
        "rain": outdoors and here.weather in _RAINS,
        "cluttered": here.terrain is not Terrain.CLEAR,
    }
    yield from (fact for fact, true in facts.items() if true)


def action_facts(event: Event) -> frozenset[str]:
    """The facts of an action's runner, its target and its dice."""
    assert event.action and event.runner is not None
    sheets, kind = event.scenario.runners, event.action.kind
    target = None if event.action.target is None else sheets[event.action.target]
    swims = event.track[event.action.node].kind is Kind.WATER
    own = [it for it in event.rolls if it.runner == event.runner and not it.at_contact]
    facts = {
        "roll": any(it.check.target is not None and it.check.name != "perception" for it in own),
        "hurt": any(it.check.name == "damage" and it.total for it in own),
        "afoot": kind.pose in ("run", "walk") and not (kind.flies or swims),
    }
    return body_facts(sheets[event.runner], target) | {it for it, true in facts.items() if true}
