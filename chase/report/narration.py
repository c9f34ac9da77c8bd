"""Choosing the words for each event, so that no line is told twice in one chase."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Template
from zlib import crc32

from attrs import frozen

from chase.engine.actions.climbing import CLIMB
from chase.engine.actions.doors import OPEN
from chase.engine.actions.jumping import JUMP
from chase.engine.actions.running import CAREFUL, FLAT_OUT, RUN, TO_THE_EDGE
from chase.engine.actions.swimming import SWIM, SWIM_HARD, SWIM_STEADY
from chase.engine.actions.waiting import DELAY
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import RunnerState, Stage, Status
from chase.engine.units import units
from chase.play.action_records import WELL
from chase.play.gaps import nearest_foe
from chase.play.record import ActionRecord, Event
from chase.play.visibility import whole
from chase.report.formatting import sentence
from chase.scenario.model import Outcome, Side

_NEAR = units(90)
_CLOSENESS = ((units(30), "breath"), (_NEAR, "near"))
_SHORT = units(20)


@cache
def phrases() -> dict[str, dict[str, list[str]]]:
    """The lines of `phrases.toml`, by section and key."""
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


@frozen
class Narration:
    """The lines picked for one event, with their blanks still to fill. Empty when all are used."""

    event: Event
    action: str = ""
    place: int = 0
    colour: str = ""
    closeness: bool = False
    """The colour gives away how near the foe is."""
    heard: str = ""
    verdicts: tuple[str, ...] = ()


def filled(line: str, **blanks: str) -> str:
    """A line with its `$blanks` filled in, and a capital at the start of each sentence."""
    words = Template(line).substitute(blanks)
    for blank in blanks.values():
        words = words.replace(f". {blank}", f". {sentence(blank)}")
    return sentence(words)


class Narrator:
    """Picks the lines for each event of a chase. The same seed picks the same lines."""

    def __init__(self, seed: int, side: Side) -> None:
        self._seed, self._side = seed, side
        self._told: list[Narration] = []
        self._used: dict[tuple[str, str], int] = {}
        """The event that first used each line: at all, and of each runner."""

    def telling(self, events: Sequence[Event], number: int) -> Narration:
        told = self._told
        kept = min(len(told), number + 1)
        while kept and told[kept - 1].event is not events[kept - 1]:
            kept -= 1
        if kept <= number:
            del told[kept:]
            self._used = {line: at for line, at in self._used.items() if at < kept}
            told += (self._tell(events, n) for n in range(kept, number + 1))
        return told[number]

    def _tell(self, events: Sequence[Event], number: int) -> Narration:
        event = events[number]
        verdicts = tuple(
            self._pick("verdict", verdict.cause, number) or phrases()["verdict"][verdict.cause][0]
            for verdict in event.verdicts
        )
        if event.action is None or event.runner is None:
            return Narration(event, verdicts=verdicts)
        key, place = _subject(event, event.action, event.chase.states[event.runner])
        moved = (
            event.action.kind.travels
            and event.chase.states[event.runner].ready
            and event.outcome in WELL
            and not event.verdicts
        )
        colour, closeness = self._colour(event, event.runner, number) if moved else ("", False)
        ours = event.scenario.runners[event.runner].side is self._side
        heard = "" if ours else self._pick("action", _noise(event, event.runner), number)
        line = self._pick("action", key, number, event.scenario.runners[event.runner].name)
        return Narration(event, line, place.index, colour, closeness, heard, verdicts)

    def _colour(self, event: Event, runner: int, number: int) -> tuple[str, bool]:
        """An optional extra line on the place, light, weather or gap; and if it is on the gap."""
        node = event.track[event.chase.states[runner].node]
        lead = _lead(event, runner)
        near = next((word for limit, word in _CLOSENESS if lead <= limit), "far")
        look = getattr(node.piece, "look", "") if node.kind is Kind.GROUND else ""
        here = node.conditions
        keys = [look, here.light, here.weather, near if lead > 0 else "", "", ""]
        key = near if near == "breath" and lead > 0 else keys[self._whim(number, "colour") % 6]
        return self._pick("colour", key or "", number), key == near

    def _pick(self, section: str, key: str, number: int, who: str = "") -> str:
        """An unused line; or else one that has not yet been used of this runner; or nothing."""
        lines = phrases()[section].get(key, [])
        fresh = [line for line in lines if (line, "") not in self._used]
        fresh = fresh or [
            line for line in lines if (line, who) not in self._used and "$who" in line
        ]
        if not fresh:
            return ""
        line = fresh[self._whim(number, key) % len(fresh)]
        self._used.setdefault((line, ""), number)
        self._used[line, who] = number
        return line

    def _whim(self, number: int, key: str) -> int:
        return crc32(f"{self._seed} {key} {number}".encode()) >> 8


def _lead(event: Event, runner: int) -> int:
    """The quarry's lead over the nearest foe, or -1 if none is on the same route."""
    foe = nearest_foe(whole(event), runner)
    near = foe and not foe.other_route and event.chase.states[foe.foe].status is Status.RUNNING
    return foe.lead if foe and near else -1


def _noise(event: Event, runner: int) -> str:
    """The key of the lines for what foes hear of an action that they cannot see."""
    if event.chase.states[runner].status is Status.OFFSTAGE:
        return "heard-coming" if event.chase.taken[runner] % 2 else ""
    if event.outcome not in WELL:
        return "heard-fall"
    if 0 <= _lead(event, runner) <= _NEAR:
        return "heard-near"
    return "trail" if event.scenario.runners[runner].side is Side.QUARRY else "heard"


def _subject(event: Event, action: ActionRecord, after: RunnerState) -> tuple[str, Node]:
    """Which lines fit an action, and the piece that they speak of."""
    node, failed = event.track[action.node], event.outcome is Outcome.BALKED
    past = after.node != node.index
    if action.kind in (SWIM, SWIM_STEADY, SWIM_HARD):
        ashore = event.track[after.node].kind is not Kind.WATER and not after.position.stage
        return "flounder" if failed else "ashore" if ashore else "swim", node
    if action.kind in (RUN, CAREFUL, FLAT_OUT, TO_THE_EDGE):
        return _move(event, action, after)
    if action.kind is JUMP:
        return "catch-edge" if after.position.climbed else _jump(event.outcome, node), node
    if action.kind is CLIMB:
        down = after.position.stage in (Stage.DOWN, Stage.BOTTOM) or (
            node.jump.drop and not node.height
        )
        return "climb-down" if down else "climb-over" if past else "climb", node
    if action.kind is OPEN:
        return "stuck" if failed else "opened" if past else "working", node
    if action.kind is DELAY and after.status is not Status.OFFSTAGE:
        return "enter", node
    return action.kind.name, node


def _move(event: Event, action: ActionRecord, after: RunnerState) -> tuple[str, Node]:
    nodes = [event.track[index] for index in event.path[: None if after.offset else -1]]
    ground = [node for node in nodes if node.kind is Kind.GROUND] or [event.track[after.node]]
    if event.outcome is not Outcome.DONE:
        return event.outcome, ground[-1]
    if leapt := [node for node in nodes if node.kind in OBSTACLES]:
        return "hurdle", leapt[0]
    return "short" if action.kind is RUN and action.distance < _SHORT else action.kind.name, ground[
        -1
    ]


def _jump(outcome: Outcome, node: Node) -> str:
    if outcome is Outcome.FELL_SHORT and node.flooded:
        return "splash"
    if outcome is not Outcome.DONE:
        return outcome
    if node.kind is Kind.BARRIER:
        return "jump-up"
    return "jump-across" if node.jump.width else "jump-down"
