"""Whether a better choice was better only because of something that the player could not see."""

from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from chase.engine.action import Choice, ChoiceKey
from chase.engine.node import Kind
from chase.engine.state import Status
from chase.odds.results import is_crowd
from chase.play.analysis import Analyst, chance_for
from chase.play.game import Game, chooser_for
from chase.play.record import Event
from chase.play.visibility import Sight, sight_of

_IN_THE_WAY = frozenset({Kind.WATER, Kind.BARRIER, Kind.GAP, Kind.DOOR, Kind.DEAD_END})
_CLEAR_WIN = 0.01


@frozen
class Unseen:
    """What was out of sight: a foe, or else a place on one of the ways."""

    foe: int | None = None
    node: int | None = None
    """An obstacle on the way that was taken. With neither, it was how the ways went on."""


def unseen(
    game: Game,
    number: int,
    taken: Choice,
    best: Choice,
    worth: Mapping[ChoiceKey, float],
    analyst: Analyst,
) -> Unseen | None:
    """The excuse for the choice made in event `number`, if it has one."""
    sight = sight_of(game.events, number - 1, game.seating.side)
    same_way = max(chance for (_, _, routes, *_), chance in worth.items() if routes == taken.routes)
    by_way, by_pace = worth[best.key] - same_way, same_way - worth[taken.key]
    if taken.routes and best.routes and by_way > by_pace and (way := _way(sight, taken, best)):
        return way
    return None if is_crowd(game.scenario) else _foe(game, number, sight, (taken, best), analyst)


def _way(sight: Sight, taken: Choice, best: Choice) -> Unseen | None:
    """An obstacle out of sight on the way taken, or else ways that were mostly out of sight."""
    track = sight.track
    ours, theirs = (
        [track[n] for entry in entries for n in range(entry, track.lane_end(entry) + 1)]
        for entries in (set(a.routes) - set(b.routes) for a, b in ((taken, best), (best, taken)))
    )
    for node in ours:
        if node.kind in _IN_THE_WAY and node.index not in sight.nodes:
            return Unseen(node=node.index)
    hidden = sum(node.length for node in (*ours, *theirs) if node.index not in sight.nodes)
    return Unseen() if 2 * hidden > sum(node.length for node in (*ours, *theirs)) else None


def _foe(
    game: Game, number: int, sight: Sight, choices: tuple[Choice, Choice], analyst: Analyst
) -> Unseen | None:
    """A foe out of sight, if the choice taken would have been the better with it elsewhere."""
    runner = game.events[number].runner
    assert runner is not None
    for foe in sight.heard:
        for moved in _elsewhere(game, number - 1, foe):
            if foe not in sight_of([moved], 0, sight.side).runners:
                escapes = analyst.after_best_play(moved, runner, choices)
                taken, best = (chance_for(game.seating.side, it) for it in escapes)
                if taken - best > _CLEAR_WIN + escapes[0].margin:
                    return Unseen(foe=foe)
    return None


def _elsewhere(game: Game, number: int, foe: int) -> Iterator[Event]:
    """The moment after an event, but with the foe an action behind, and then an action ahead."""
    now = game.events[number]
    state = now.chase.states[foe]
    if state.status is not Status.RUNNING:
        return
    earlier = (
        it.chase.states[foe] for it in reversed(game.events[:number]) if it.track is now.track
    )
    behind = next((it for it in earlier if it.position != state.position), None)
    if behind and behind.status is Status.RUNNING:
        yield evolve(now, chase=now.chase.with_state(foe, behind))
    chooser = chooser_for(now.track)
    outcomes = chooser.referee.outcomes(now.chase, foe, chooser.choose(now.chase, foe))
    _, step = max(outcomes, key=lambda outcome: outcome[0])
    if not step.verdicts:
        ahead = now.chase.with_state(foe, step.chase.states[foe])
        yield evolve(now, chase=ahead._replace(trails=step.chase.trails))
