"""Choosing the words for each event, so that a line comes round again as seldom as it can."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import Template
from zlib import crc32

from attrs import frozen

from chase.engine.effects import Verdict
from chase.engine.state import ChaseState, Status
from chase.engine.units import units
from chase.planning.generating.seen import NOTHING_SEEN, Seen
from chase.play.action_records import WELL
from chase.play.gaps import nearest_foe
from chase.play.record import Event
from chase.play.visibility import gm_sight
from chase.report.changes import gives
from chase.report.formatting import sentence
from chase.report.phrase_book import fitting, needs_of, phrases
from chase.report.phrase_facts import action_facts, body_facts, place_facts
from chase.report.phrase_keys import action_keys, result_key
from chase.scenario.model import Outcome, Side

_NEAR = units(90)
_CLOSENESS = ((units(30), "breath"), (_NEAR, "near"))
_FALLS = (Outcome.FELL, Outcome.FELL_SHORT, Outcome.LANDED_HARD)
_COLOUR_EVERY = 3
"""About one move in so many is followed by a line on the place or the gap."""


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
    """Picks the lines for each event of a chase, those that the player has `seen` least first.

    The same seed and record pick the same lines.
    """

    def __init__(self, seed: int, side: Side, seen: Seen = NOTHING_SEEN) -> None:
        self._seed, self._side, self._seen = seed, side, seen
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
        verdicts = tuple(self._verdict(event, verdict, number) for verdict in event.verdicts)
        if event.action is None or (runner := event.runner) is None:
            return Narration(event, verdicts=verdicts)
        before, who = state_before(events, number), sheets[runner].name
        keys, place = action_keys(event, before)
        facts = action_facts(event) | place_facts(place)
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
            action=self._pick("action", keys, facts, number, who),
            place=place.index,
            colour=colour,
            closeness=closeness,
            heard="" if ours else self._heard(event, runner, number),
            verdicts=verdicts,
            result=self._pick("result", [result_key(event)], facts, number, who),
            wear=tuple(
                (self._pick("result", [key], facts, number, who), name)
                for key, name in _wear(event, before)
            ),
        )

    def _verdict(self, event: Event, verdict: Verdict, number: int) -> str:
        sheets, keys = event.scenario.runners, (f"{verdict.cause}-{verdict.status}", verdict.cause)
        sheet, foe = sheets[verdict.runner], None if verdict.by is None else sheets[verdict.by]
        return self._pick("verdict", keys, body_facts(sheet, foe), number, sheet.name)

    def _heard(self, event: Event, runner: int, number: int) -> str:
        """What the players hear of a foe. It fits their own place, so as not to give away its."""
        ours = (event.chase.states[n] for n in event.scenario.on(self._side))
        places = [place_facts(event.track[it.node]) for it in ours if it.status is Status.RUNNING]
        facts = action_facts(event) | (frozenset.intersection(*places) if places else set())
        return self._pick("action", [_noise(event, runner)], facts, number)

    def _colour(self, event: Event, runner: int, number: int) -> tuple[str, bool]:
        """An optional extra line on the place, light, weather or gap; and if it is on the gap."""
        lead = _lead(event, runner)
        gap = next((word for limit, word in _CLOSENESS if lead <= limit), "far") if lead > 0 else ""
        if self._whim(number, "colour") % _COLOUR_EVERY:
            return "", False
        facts = place_facts(event.track[event.chase.states[runner].node])
        keys = [gap] if gap == "breath" else [gap, *sorted(facts)]
        lines = (line for key in keys for line in fitting("colour", key, facts))
        line = self._least_worn([line for line in lines if not self._uses[line]], number, "")
        return line, line in phrases()["colour"].get(gap, ())

    def _pick(
        self, section: str, keys: Sequence[str], facts: frozenset[str], number: int, who: str = ""
    ) -> str:
        """A line that fits the facts, from the first key that has any. It is not the last used."""
        lines = next(filter(None, (fitting(section, key, facts) for key in keys)), [])
        if len(lines) > 1 and (used := [line for line in lines if self._uses[line]]):
            latest = max(used, key=lambda line: self._uses[line][-1])
            lines = [line for line in lines if line != latest]
        return self._least_worn(lines, number, who)

    def _least_worn(self, lines: list[str], number: int, who: str) -> str:
        """Use the line met least in this chase, and then in earlier ones.

        A line with needs comes before one without, which can be kept for another time.
        """
        if not lines:
            return ""

        def wear(line: str) -> tuple[int, int, int, bool]:
            uses = self._uses[line]
            as_theirs = sum(name == who for _, name in uses) if "$who" in line else len(uses)
            return as_theirs, len(uses), self._seen.times(line), not needs_of(line)

        worn = list(map(wear, lines))
        least = min(worn)
        fresh = [line for line, its in zip(lines, worn, strict=True) if its == least]
        line = fresh[self._whim(number, fresh[0]) % len(fresh)]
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
        return "heard-coming"
    if event.outcome in _FALLS:
        return "heard-fall"
    if event.outcome is Outcome.BALKED:
        return "heard-balked"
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
