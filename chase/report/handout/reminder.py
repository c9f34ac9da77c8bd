"""The rules that this chase uses, in a few lines each."""

from collections.abc import Iterator

from chase.engine.action import ActionKind
from chase.engine.actions.attacking import ATTACK
from chase.engine.actions.breaking_free import BREAK_FREE, PULL_FREE
from chase.engine.actions.carrying import CARRY, PUT_DOWN
from chase.engine.actions.climbing import CLIMB, CROSS
from chase.engine.actions.doors import FORCE, OPEN, TRICK
from chase.engine.actions.flying import FLY
from chase.engine.actions.going_back import GO_BACK
from chase.engine.actions.helping import BOOST, HELP_UP, LEND
from chase.engine.actions.holding_door import HOLD_DOOR
from chase.engine.actions.horror_factor import FACE_HORROR
from chase.engine.actions.jumping import JUMP
from chase.engine.actions.powers import POWER
from chase.engine.actions.running import CAREFUL, FLAT_OUT, HIDE, TO_THE_EDGE
from chase.engine.actions.swimming import SHED, SWIM
from chase.engine.actions.waiting import AMBUSH, DELAY, FINISH
from chase.engine.actions.waiting_for_others import WAIT_FOR_OTHERS
from chase.engine.actions.wind import CATCH_BREATH, FOCUS_RULE, SPRINT
from chase.engine.node import OBSTACLES, Kind
from chase.engine.referee import Referee
from rules.bts.climbing import OUT_OF_REACH


def rules_in_brief(referee: Referee) -> Iterator[tuple[str, str]]:
    """A heading and a paragraph for each rule that can come up in this chase."""
    kinds = {node.kind for node in referee.track.nodes}
    yield (
        "Rolls",
        "For a percentage, roll that number or under on d100. All modifiers are already counted.",
    )
    yield "Running", f"{_rules(CAREFUL, FLAT_OUT, TO_THE_EDGE)} {_COLUMNS}"
    if referee.scenario.wind:
        yield "Wind", f"{SPRINT.rule} {FOCUS_RULE} {_FOCUS_APPLIES} {CATCH_BREATH.rule}"
    yield from ((lead, words) for sorts, lead, words in _PIECES if kinds & sorts)
    if any(referee.torchbearers(runner) for runner in range(len(referee.runners))):
        yield (
            "Light",
            "Within a stride of a friend’s flashlight, use a runner’s figures marked (lit).",
        )
    runners = referee.runners
    powers = [power for runner in runners for power in runner.powers]
    if any(runner.fly for runner in runners) or any(power.fly for power in powers):
        yield "Flight", FLY.rule
    if any(runner.horror_factor for runner in runners):
        yield "Horror", FACE_HORROR.rule
    if powers:
        yield "Powers", POWER.rule
    yield "Catching", _catching(referee)
    yield "Fighting back", _rules(ATTACK, BREAK_FREE)
    if len(referee.quarry) > 1 or len(referee.pursuers) > 1:
        together = GO_BACK, HELP_UP, BOOST, CARRY, PUT_DOWN, PULL_FREE, LEND, WAIT_FOR_OTHERS
        yield "Working together", _rules(*together)
    yield (
        "Escaping",
        f"{FINISH.rule} It also escapes once no pursuer can reach it. {DELAY.rule}",
    )


def _catching(referee: Referee) -> str:
    words = (
        "A pursuer that ends its action level with its quarry or past it makes the catch, unless"
    )
    words += " it fell."
    words += f" {AMBUSH.rule} It cannot reach anyone {OUT_OF_REACH} ft above or below it."
    if any(runner.dodge_bonus is not None for runner in referee.runners):
        words += " A dodge such as +3 is a d20 against the pursuer’s strike, and wins ties."
    if any(runner.dodge or runner.dodge_bonus is not None for runner in referee.runners):
        words += " If the quarry dodges, the pursuer loses its next action instead."
    if len(referee.quarry) > 1:
        words += " A pursuer leaves with its catch. One that keeps going loses a melee first."
    return words


def _rules(*kinds: ActionKind) -> str:
    return " ".join(dict.fromkeys(kind.rule for kind in kinds if kind.rule))


_COLUMNS = "In the tables, “Run if seen” is the Running roll after a passed Perception roll."
_FOCUS_APPLIES = "That is a running, leap, jump, climbing, swimming or door roll, but not Balance."
_PIECES = (
    (OBSTACLES, "Obstacles", _rules(JUMP, CLIMB, CROSS)),
    ({Kind.WATER}, "Water", _rules(SWIM, SHED)),
    ({Kind.DOOR}, "Doors", _rules(OPEN, FORCE, HOLD_DOOR)),
    ({Kind.FORK}, "Forks", "Picking a route is free. A pursuer follows its quarry where it can."),
    ({Kind.TRICK}, "Tricks", TRICK.rule),
    ({Kind.HIDE}, "Hiding", HIDE.rule),
)
