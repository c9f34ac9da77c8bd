"""The record as one viewer reads it. The log, the transcript and the journal all come from here."""

from collections.abc import Callable, Hashable, Iterator
from itertools import groupby
from typing import TypeVar

from chase.engine.actions.doors import TRICK
from chase.engine.actions.horror_factor import FACE_HORROR
from chase.engine.actions.powers import FACE_POWER
from chase.engine.actions.waiting import DELAY, RECOVER
from chase.engine.effects import Cause, Verdict
from chase.engine.encounters import UNTIL_FREED
from chase.engine.node import Kind
from chase.engine.state import ChaseState
from chase.play.action_records import WELL, power_used
from chase.play.badges import badges
from chase.play.game import Game
from chase.play.gaps import Gap, gap
from chase.play.record import Event, RollRecord
from chase.play.visibility import Sight, sight_of
from chase.report import rule_text
from chase.report.changes import changes, name_in_story
from chase.report.first_times import FirstTimes
from chase.report.formatting import clock, counted, inside, sentence, stamp, the
from chase.report.log_batches import batch_of, merged
from chase.report.log_text import Entry, RollLine
from chase.report.narration import Narration, Narrator, filled, state_before
from chase.report.phrase_book import is_routine
from chase.report.phrase_keys import plight
from chase.scenario.model import Side

T = TypeVar("T")
_MOST_CACHED = 1000
_PLIGHTS = {"held": "Held", "holding": "Holding on", "frozen": "Frozen with horror"}
"""The headings for an action that is lost for one of these reasons."""


class ChaseLog:
    """A game's events, in words, for the players of one `side` or with None for the GM."""

    def __init__(
        self,
        game: Game,
        side: Side | None = None,
        *,
        metres: bool = False,
        narrator: Narrator | None = None,
    ) -> None:
        self.game, self.side, self.metres = game, side, metres
        self._narrator = narrator or Narrator(game.seed, game.seating.side, game.seen)
        self._sights: dict[int, tuple[Event, Sight]] = {}
        self._entries: dict[int, tuple[Event, Entry]] = {}
        self._first_times = FirstTimes(self._topics)
        self._gaps: dict[int, tuple[Event, Gap | None]] = {}

    def sight(self, number: int) -> Sight:
        """What the viewer could see just after an event."""
        return self._cached(
            self._sights, number, lambda n: sight_of(self.game.events, n, self.side)
        )

    def gap(self, number: int) -> Gap | None:
        """The gap that the viewer could see just after an event."""
        return self._cached(self._gaps, number, lambda n: gap(self.sight(n)))

    def entry(self, number: int) -> Entry:
        """What the viewer is told of an event."""
        return self._cached(self._entries, number, self._entry)

    def _cached(
        self, cache: dict[int, tuple[Event, T]], number: int, make: Callable[[int], T]
    ) -> T:
        """A value is good for as long as the same event stands at its place in the record."""
        event, kept = self.game.events[number], cache.get(number)
        if kept is None or kept[0] is not event:
            if len(cache) > _MOST_CACHED:
                cache.clear()
            kept = cache[number] = event, make(number)
        return kept[1]

    def entries(self) -> Iterator[Entry]:
        """Every entry that is not blank, up to the present moment."""
        return reversed(list(self.latest()))

    def latest(self) -> Iterator[Entry]:
        """The log's entries, newest first. A mob's turn is one, as are the saves against a foe."""
        events = self.game.events
        entries = map(self.entry, reversed(self.game.story))
        told = (it for it in entries if not (it.is_blank or _is_idle(events[it.number], it)))
        for _, batch in groupby(told, lambda entry: batch_of(events[entry.number], entry)):
            parts = [(events[entry.number], entry) for entry in batch][::-1]
            last = parts[-1][1]
            yield merged(parts, self.sight(last.number)) if len(parts) > 1 else last

    def lines_read(self) -> Iterator[str]:
        """The narrator's lines that this viewer has been shown, with their blanks unfilled."""
        for entry in self.entries():
            told = self._narrator.telling(self.game.events, entry.number)
            lines = (told.action, told.result) if entry.who else ()
            extras = (line for line in (told.colour, told.heard) if line in entry.story)
            yield from filter(None, (*lines, *extras, *(told.verdicts if entry.verdicts else ())))

    def clock(self, number: int) -> str:
        event = self.game.events[number]
        return clock(event.time, event.scenario.pace)

    def _entry(self, number: int) -> Entry:
        event, sight = self.game.events[number], self.sight(number)
        telling = self._narrator.telling(self.game.events, number)
        verdicts = tuple(self._verdicts(telling, sight))
        if not number:
            notes = (event.scenario.notes,) if sight.gm and event.scenario.notes else ()
            return Entry(number=0, story=event.scenario.text, notes=notes, verdicts=verdicts)
        if event.action is None or event.runner is None:
            return _ruling(number, event, sight, verdicts)
        before = state_before(self.game.events, number)
        changed = dict(changes(event, before, sight))
        results = tuple(_results(telling, changed, sight))
        actor = event.runner if event.runner in sight.runners else None
        rolls = tuple(_roll(r, sight, actor) for r in event.rolls if sight.shows_roll(r))
        power_text = self._power_text(number)
        power_text *= self._is_new(power_text, number)
        if actor is None:
            story = telling.heard if self._first_sound(number) else ""
            if event.action.target in sight.runners:
                story = _said("Something out of sight is aimed at $target.", telling, sight)
            story = power_text or story
            return Entry(
                number=number, story=story, rolls=rolls, results=results, verdicts=verdicts
            )
        spoken = event.text or power_text
        rules = self.rules(number).items()
        sheet = event.scenario.runners[event.runner]
        stopped = _PLIGHTS.get(plight(event, before)) if event.action.kind is RECOVER else None
        reached = list(self._first_reached(number, sight))
        return Entry(
            number=number,
            time=stamp(event.time, event.scenario.pace),
            who=sheet.name,
            side=sheet.side,
            badge=badges(event.track)[event.runner],
            action=stopped or _action_words(event, sight) + _wind_left(event, before, sight),
            story=spoken or _story(event, telling, sight),
            setting=tuple(text for ahead, text, _ in reached if text and not (ahead or event.text)),
            aloud=tuple(text for ahead, text, _ in reached if text and ahead and not event.text),
            rolls=rolls,
            results=results,
            change=changed.get(event.runner, ""),
            went_well=event.outcome in WELL if any(it.passed is not None for it in rolls) else None,
            routine=not (spoken or telling.colour) and is_routine(telling.action),
            rule=" ".join(words for rule, words in rules if self._is_new(rule, number)),
            new_sums=tuple(
                rule_text.sum_as_seen(it.check, sight, it.runner)
                for it in event.rolls
                if sight.shows_roll(it) and self._is_new(_sum_topic(it), number)
            ),
            notes=tuple(filter(None, (event.note, *(n for *_, n in reached)))) if sight.gm else (),
            verdicts=verdicts,
        )

    def rules(self, number: int) -> dict[str, str]:
        """All the rules at work in an event, if the viewer may read them."""
        event = self.game.events[number]
        shown = event.runner is not None and self._is_ours(event, event.runner)
        return rule_text.rules_at_work(event, self.metres) if shown else {}

    def _is_ours(self, event: Event, runner: int) -> bool:
        return self.side in (None, event.scenario.runners[runner].side)

    def _is_new(self, topic: Hashable, number: int) -> bool:
        return self._first_times.is_new(topic, self.game.events, number)

    def _topics(self, number: int) -> Iterator[Hashable]:
        """What the log tells only once: each rule, each sum, and each power's own words."""
        event = self.game.events[number]
        yield from self.rules(number)
        yield from (_sum_topic(it) for it in event.rolls if self._is_ours(event, it.runner))
        yield self._power_text(number)

    def _power_text(self, number: int) -> str:
        """The words of a power that the viewer sees used, or feels from a foe that it knows."""
        event = self.game.events[number]
        if not ((used := power_used(event)) and used.user == event.runner and event.action):
            return ""
        sight = self.sight(number)
        faced = (event.chase.states[runner].resources.pending for runner in sight.runners)
        felt = event.action.target in sight.runners or any(faced)
        told = used.user in sight.runners or (felt and used.user in sight.known)
        return used.power.text if told else ""

    def _first_sound(self, number: int) -> bool:
        """Whether this is the first noise in a run of unseen actions. Only that one is told.

        Nothing is said of the noise that a group makes once others of it have been seen to act.
        """
        sounds, group = list[int](), _group_of(self.game.events[number])
        for n in range(number, 0, -1):
            event, sight = self.game.events[n], self.sight(n)
            if event.action is None:
                break
            if event.runner in sight.runners:
                return sounds == [number] and not (group and _group_of(event) == group)
            if event.runner in sight.heard and event.action.kind.noisy:
                sounds.append(n)
        return sounds == [number]

    def _verdicts(self, telling: Narration, sight: Sight) -> Iterator[str]:
        event = telling.event
        for verdict, line in zip(event.verdicts, telling.verdicts, strict=True):
            if verdict.runner in sight.known and verdict.cause is not Cause.RULED:
                line = _as_ruled(event, verdict) or line
                yield filled(
                    line,
                    who=name_in_story(sight, verdict.runner),
                    foe=name_in_story(sight, verdict.by),
                )
                yield from _parting(event, verdict, sight)

    def _first_reached(self, number: int, sight: Sight) -> Iterator[tuple[bool, str, str]]:
        """Each piece that is new to the players: if it still lies ahead, its text and its notes."""
        event, before = self.game.events[number], self.game.events[number - 1].chase
        assert event.runner is not None
        after = event.chase.states[event.runner]
        ours = event.scenario.on(self.game.seating.side)
        for index in event.path if event.runner in ours else ():
            node = event.track[index]
            been = any(
                before.taken[runner]
                and before.states[runner].node >= index
                and node.lane in before.trails[runner] | {0}
                for runner in ours
            )
            if been or index not in sight.nodes:
                continue
            ahead = index == after.node and not (after.offset or after.midway)
            if node.route:
                yield ahead, node.route.text, node.route.notes
            if node.kind is Kind.FINISH:
                yield ahead, "", node.piece.notes
            elif node.kind not in (Kind.TRICK, Kind.HIDE, Kind.DEAD_END):
                yield ahead, node.piece.text, node.piece.notes


def is_still_coming(event: Event) -> bool:
    """Whether this is an action of a delay, and nothing else happens in it."""
    if event.action is None or event.action.kind is not DELAY or event.runner is None:
        return False
    return not (event.chase.states[event.runner].ready or event.text or event.note)


def _is_idle(event: Event, entry: Entry) -> bool:
    """Whether an entry says only that a runner is still on the way, or still losing actions."""
    if event.action is None or event.runner is None or entry.results or entry.verdicts:
        return False
    if is_still_coming(event):
        # Players hear once that something is coming.
        return bool(entry.who) or event.chase.taken[event.runner] > 1
    return event.action.kind is RECOVER and entry.routine and not entry.notes


def _sum_topic(rolled: RollRecord) -> Hashable:
    return rolled.check.name, rolled.check.terms, rolled.check.bonus_terms


def _group_of(event: Event) -> str:
    return "" if event.runner is None else event.scenario.runners[event.runner].group


def _as_ruled(event: Event, verdict: Verdict) -> str:
    """The line for a catch that the GM ruled to be a hold or a break, or nothing."""
    ruling, sheets = event.contact, event.scenario.runners
    if ruling is None or verdict.by is None or verdict.cause not in (Cause.DODGED, Cause.HELD):
        return ""
    if (sheets[verdict.runner].name, sheets[verdict.by].name) != (ruling.quarry, ruling.pursuer):
        return ""
    if ruling.held == UNTIL_FREED:
        return ""
    if ruling.held:
        return f"The GM rules that $foe holds $who for {counted(ruling.held)}."
    return "The GM rules that $who breaks free of $foe."


def _parting(event: Event, verdict: Verdict, sight: Sight) -> Iterator[str]:
    """The text of a finish, for the first runner to escape by it."""
    states = event.chase.states
    node = states[verdict.runner].node
    if verdict.cause is not Cause.FINISHED or node not in sight.nodes:
        return
    away = {n for n, s in enumerate(states) if s.node == node and s.status is verdict.status}
    now = [v.runner for v in event.verdicts if v.runner in away and v.cause is Cause.FINISHED]
    if now[:1] == [verdict.runner] and len(now) == len(away):
        yield from filter(None, [event.track[node].piece.text])


def _ruling(number: int, event: Event, sight: Sight, verdicts: tuple[str, ...]) -> Entry:
    time = stamp(event.time, event.scenario.pace)
    if not event.ruling:
        return Entry(number=number, aloud=(event.text,))
    if not sight.gm and (event.secret or event.runner not in (None, *sight.runners)):
        return Entry(number=number, verdicts=verdicts)
    return Entry(
        number=number,
        time=time,
        who="" if event.rolls or event.decided else "GM",
        action=event.ruling,
        rolls=tuple(_roll(rolled, sight, event.runner) for rolled in event.rolls),
        notes=(event.text,) if sight.gm and event.text else (),
        verdicts=verdicts,
    )


def _action_words(event: Event, sight: Sight) -> str:
    assert event.action
    if event.action.node not in sight.nodes and event.action.kind is TRICK:
        return ""
    if event.action.kind is DELAY and event.chase.states[event.runner or 0].ready:
        return "Arrives"
    routes = tuple(entry for entry in event.track.routes_in(event.path) if entry in sight.nodes)
    parts = (
        rule_text.action_name(event.action, event.track, sight),
        rule_text.route_names(routes, event.track),
    )
    return " · ".join(filter(None, parts))


def _wind_left(event: Event, before: ChaseState, sight: Sight) -> str:
    """The end of a heading, for an action that spent or regained wind."""
    assert event.runner is not None
    had, has = (chase.states[event.runner].resources.wind for chase in (before, event.chase))
    return f" · wind {had} → {has}" if had != has and sight.shows_sheet(event.runner) else ""


def _story(event: Event, telling: Narration, sight: Sight) -> str:
    gives_away = telling.closeness and len(sight.runners) < len(event.chase.states)
    line = _said(telling.action, telling, sight)
    return line if gives_away else f"{line} {telling.colour}".strip()


def _said(line: str, telling: Narration, sight: Sight, effect: str = "") -> str:
    """A line about an action, with only such names as the viewer knows."""
    event, place = telling.event, telling.event.track[telling.place]
    assert event.action
    if telling.place not in sight.nodes:
        where = "the way"
    else:
        where = "the obstruction" if place.kind is Kind.TRICK else the(place.name)
    who, target = (name_in_story(sight, n) for n in (event.runner, event.action.target))
    if event.action.kind is FACE_HORROR and event.action.target not in sight.known:
        target = "the thing"
    victim = who if event.action.kind is FACE_POWER else target
    blanks = {"who": who, "target": target, "victim": victim, "place": where, "effect": effect}
    action = _action_words(event, sight).lower()
    return filled(line, action=action, detail=inside(event.action.detail), **blanks)


def _results(telling: Narration, changed: dict[int, str], sight: Sight) -> Iterator[str]:
    """What came of an action, for each runner in sight."""
    event = telling.event
    assert event.action and event.runner is not None
    seen = event.runner in sight.runners or event.action.target in sight.runners
    result = _said(telling.result, telling, sight) if seen else ""
    for runner, what in changed.items():
        who = sentence(name_in_story(sight, runner))
        if result.startswith(f"{who} ") and " and " not in result + what:
            result = f"{result.removesuffix('.')}, and {what}."
        else:
            result = f"{result} {who} {what}.".lstrip()
    yield from filter(None, [result])
    for line, effect in telling.wear if sight.shows_sheet(event.runner) else ():
        yield _said(line, telling, sight, effect)


def _roll(rolled: RollRecord, sight: Sight, actor: int | None) -> RollLine:
    return RollLine(
        rule_text.roll_as_seen(rolled, sight, actor),
        None if rolled.check.target is None else rolled.passed,
        rule_text.sum_as_seen(rolled.check, sight, rolled.runner),
    )
