"""The rules that this chase uses, in a few lines each."""

from collections.abc import Iterator

from chase.engine.node import OBSTACLES, Kind
from chase.engine.referee import Referee
from rules.bts.climbing import OUT_OF_REACH
from rules.bts.running import PERCEPTION_LASTS


def reminder(referee: Referee) -> Iterator[tuple[str, str]]:
    kinds = {node.kind for node in referee.track.nodes}
    yield (
        "Rolls",
        "A percentage passes on d100 at or under it. Every figure here has its modifiers in it.",
    )
    yield (
        "Running",
        "A careful move goes the safe distance, the least of any piece it enters, with no roll."
        " Flat out is a full stride, by the figures of the worst piece entered: roll Perception"
        f" (it stands until a fall, or for {PERCEPTION_LASTS} ft of one piece), then the roll for"
        " seen or not. On a failure Balance may save it; otherwise the runner falls where a careful"
        " move would have ended, and spends its next action getting up.",
    )
    yield from ((lead, words) for sorts, lead, words in _PIECES if kinds & sorts)
    if any(referee.torchbearers(runner) for runner in range(len(referee.runners))):
        yield (
            "Light",
            "Within a stride of a friend’s flashlight, use a runner’s figures marked (lit).",
        )
    yield "Catching", _catching(referee)
    yield (
        "Escaping",
        "A quarry is away when its last action at the finish ends, ahead of any pursuer acting at"
        " that moment, or once no pursuer can reach it. A runner who is late sits out that many of"
        " its first actions.",
    )


def _catching(referee: Referee) -> str:
    words = "A pursuer whose action ends level with or past its quarry catches it, unless it fell."
    words += " One that is ahead waits, and catches the quarry as it passes."
    if any(runner.dodge for runner in referee.runners):
        words += " On a pass at dodge, the pursuer loses its next action instead."
    if len(referee.quarry) > 1:
        words += " A pursuer leaves with its catch; a relentless one loses a melee and goes on."
    return words


_PIECES = (
    (
        OBSTACLES,
        "Obstacles",
        "One taken in stride costs nothing. Any other ends the move, and a jump is an action in"
        " which every roll must pass. A climb once begun is finished; a pass at Climbing gains the"
        f" larger distance. A climber {OUT_OF_REACH} ft above a pursuer is out of reach. From the"
        " bottom of a gap, a runner crosses and climbs out.",
    ),
    (
        {Kind.WATER},
        "Water",
        "Entering or leaving it ends a move. A failed roll for swimming hard makes no way.",
    ),
    ({Kind.DOOR}, "Doors", "A door ends the move, and costs each runner what is shown."),
    ({Kind.FORK}, "Forks", "Picking a route is free. A pursuer follows its quarry where it can."),
    (
        {Kind.TRICK},
        "Tricks",
        "A quarry who has just passed one may spend an action to spring it. It works once, and"
        " costs those behind what is shown.",
    ),
    (
        {Kind.HIDE},
        "Hiding",
        "Hiding is final. Each pursuer rolls once on passing: found is caught, and missed by all"
        " is escaped.",
    ),
)
