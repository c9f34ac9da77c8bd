"""Choosing the words for each event, so that a line comes round again as seldom as it can."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from string import Template
from zlib import crc32

from attrs import frozen

from chase.engine.node import Kind
from chase.engine.state import ChaseState, Status
from chase.engine.units import units
from chase.play.action_records import WELL
from chase.play.gaps import nearest_foe
from chase.play.record import Event
from chase.play.visibility import gm_sight
from chase.report.changes import gives
from chase.report.formatting import sentence
from chase.report.phrase_keys import action_keys, result_key
from chase.scenario.model import Outcome, Side

_NEAR = units(90)
_CLOSENESS = ((units(30), "breath"), (_NEAR, "near"))


@cache
def phrases() -> dict[str, dict[str, list[str]]]:
    """The lines of `phrases.toml`, by section and key."""
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


@frozen
class Narration:
    """The lines picked for one event, with their blanks still to fill."""

    event: Event
    action: str = ""
    place: int = 0
    colour: str = ""
    closeness: bool = False
    """The colour gives away how near the foe is."""
    heard: str = ""
    verdicts: tuple[str, ...] = ()
    result: str = ""
    """What came of a roll to hit or to resist."""
    wear: tuple[tuple[str, str], ...] = ()
    """A line for each effect that wore off, with its name, and one if the runner tired."""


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
        self._uses: dict[str, list[tuple[int, str]]] = defaultdict(list)
        """For each line, the events that used it, each with the runner that it named."""

    def telling(self, events: Sequence[Event], number: int) -> Narration:
        told = self._told
        kept = min(len(told), number + 1)
        while kept and told[kept - 1].event is not events[kept - 1]:
            kept -= 1
        if kept <= number:
            for uses in self._uses.values() if kept < len(told) else ():
                uses[:] = (use for use in uses if use[0] < kept)
            del told[kept:]
            told += (self._tell(events, n) for n in range(kept, number + 1))
        return told[number]

    def _tell(self, events: Sequence[Event], number: int) -> Narration:
        event, sheets = events[number], events[number].scenario.runners
        verdicts = tuple(
            self._pick("verdict", (f"{cause}-{status}", cause), number, sheets[runner].name)
            for runner, status, cause, _ in event.verdicts
        )
        if event.action is None or (runner := event.runner) is None:
            return Narration(event, verdicts=verdicts)
        before, who = state_before(events, number), sheets[runner].name
        keys, place = action_keys(event, before)
        moved = (
            event.action.kind.travels
            and event.chase.states[runner].ready
            and event.outcome in WELL
            and not event.verdicts
            and not sheets[runner].group
        )
        colour, closeness = self._colour(event, runner, number) if moved else ("", False)
        ours = sheets[runner].side is self._side
        return Narration(
            event,
            action=self._pick("action", keys, number, who),
            place=place.index,
            colour=colour,
            closeness=closeness,
            heard="" if ours else self._pick("action", [_noise(event, runner)], number, once=True),
            verdicts=verdicts,
            result=self._pick("result", [result_key(event)], number, who),
            wear=tuple(
                (self._pick("result", [key], number, who), name)
                for key, name in _wear(event, before)
            ),
        )

    def _colour(self, event: Event, runner: int, number: int) -> tuple[str, bool]:
        """An optional extra line on the place, light, weather or gap; and if it is on the gap."""
        node = event.track[event.chase.states[runner].node]
        lead = _lead(event, runner)
        near = next((word for limit, word in _CLOSENESS if lead <= limit), "far")
        look = getattr(node.piece, "look", "") if node.kind is Kind.GROUND else ""
        here = node.conditions
        keys = [look, here.light, here.weather, near if lead > 0 else "", "", ""]
        key = near if near == "breath" and lead > 0 else keys[self._whim(number, "colour") % 6]
        return self._pick("colour", [key or ""], number, once=True), key == near

    def _pick(
        self, section: str, keys: Sequence[str], number: int, who: str = "", *, once: bool = False
    ) -> str:
        """The least worn line of the first key that has any. With `once`, only an unused line."""
        key = next((key for key in keys if key in phrases()[section]), "")
        lines = phrases()[section].get(key, [])
        if once:
            lines = [line for line in lines if not self._uses[line]]
        elif len(lines) > 1 and (used := [line for line in lines if self._uses[line]]):
            latest = max(used, key=lambda line: self._uses[line][-1])
            lines = [line for line in lines if line != latest]
        if not lines:
            return ""

        def wear(line: str) -> tuple[int, int]:
            uses = self._uses[line]
            return sum(name == who or "$who" not in line for _, name in uses), len(uses)

        least = min(map(wear, lines))
        fresh = [line for line in lines if wear(line) == least]
        line = fresh[self._whim(number, key) % len(fresh)]
        self._uses[line].append((number, who))
        return line

    def _whim(self, number: int, key: str) -> int:
        return crc32(f"{self._seed} {key} {number}".encode()) >> 8


def state_before(events: Sequence[Event], number: int) -> ChaseState:
    """The chase just before an action. One that takes back a roll counts as changing nothing."""
    return events[number if events[number].correction else number - 1].chase


def _lead(event: Event, runner: int) -> int:
    """The quarry's lead over the nearest foe, or -1 if none is on the same route."""
    foe = nearest_foe(gm_sight(event), runner)
    near = foe and not foe.other_route and event.chase.states[foe.foe].status is Status.RUNNING
    return foe.lead if foe and near else -1


def _noise(event: Event, runner: int) -> str:
    """The key of the lines for what foes hear of an action that they cannot see."""
    if event.chase.states[runner].status is Status.OFFSTAGE:
        return "heard-coming" if event.chase.taken[runner] % 2 else ""
    if event.outcome not in (*WELL, Outcome.FAILED, Outcome.BAITED):
        return "heard-fall"
    if 0 <= _lead(event, runner) <= _NEAR:
        return "heard-near"
    return "trail" if event.scenario.runners[runner].side is Side.QUARRY else "heard"


def _wear(event: Event, before: ChaseState) -> Iterator[tuple[str, str]]:
    """The key in `[result]` for each effect that has worn off, with its name; and for tiring."""
    assert event.runner is not None
    now = event.chase.states[event.runner]
    had, has = before.states[event.runner].resources, now.resources
    if now.status is not Status.RUNNING:
        return
    lasting = {effect.name for effect in has.ongoing}
    yield from (("worn-off", it.name) for it in had.ongoing if gives(it) and it.name not in lasting)
    if had.stamina and not has.stamina:
        yield "tired", ""
