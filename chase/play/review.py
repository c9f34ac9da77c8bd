"""Looking back on a chase: its odds over time, and how much was luck and how much judgement.

The yardstick is the players' chance under their best play. A choice can only keep that or lose
some of it, which is judgement; whatever the dice then do to it is luck.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import pairwise

from attrs import frozen

from chase.engine.action import Choice
from chase.engine.actions.doors import TRICK
from chase.engine.actions.running import HIDE
from chase.odds.results import Method
from chase.play.analysis import Analyst, chance_for
from chase.play.game import Game, chooser_for
from chase.play.offers import choices_for, offered_with
from chase.play.record import Event
from chase.play.visibility import sight_of
from chase.scenario.model import Side, Style

NOTICEABLE = 0.005
"""Choices closer than this are called the same."""


class Unknown(StrEnum):
    """Something that the best choice depended on, and that the player could not see."""

    WAY = "way"
    FOE = "foe"
    SHEET = "sheet"


@frozen
class Decision:
    """A choice that was taken and the best one, each with the chance that it left."""

    number: int
    taken: Choice
    worth: float
    best: Choice
    best_worth: float
    unknown: Unknown | None = None
    gain: float = 0.0
    """How far the best choice beat running on, if it is one that no style takes."""

    @property
    def cost(self) -> float:
        return self.best_worth - self.worth


@frozen
class Review:
    """A side's chances through a chase, and how much its choices and the GM changed them."""

    side: Side
    chances: dict[int, float]
    """After each event that was looked at, by its number."""
    decisions: tuple[Decision, ...]
    judgement: float
    rulings: float
    """What the GM's own changes did."""
    sampled: bool

    @property
    def start(self) -> float:
        return self.chances[0]

    @property
    def end(self) -> float:
        return self.chances[max(self.chances)]

    @property
    def luck(self) -> float:
        return self.end - self.start - self.judgement - self.rulings

    @property
    def turning_point(self) -> tuple[int, int] | None:
        """The two moments between which the chance moved furthest toward the way it ended."""
        toward = 1 if self.end >= self.start else -1
        moves = list(pairwise(self.chances))
        return max(
            moves, key=lambda m: toward * (self.chances[m[1]] - self.chances[m[0]]), default=None
        )


def review(game: Game, progress: Callable[[float], object]) -> Iterator[Decision | Review]:
    """A job for the worker process. It yields each decision as it is judged, and then the review.

    With more than two runners, only the moments around choices and rulings are looked at.
    """
    events, side, done = game.past, game.seating.side, 0.0
    analyst = Analyst(lambda _: progress(done))
    chances: dict[int, float] = {}
    decisions, judgement, rulings, sampled = [], 0.0, 0.0, False

    def chance(number: int) -> float:
        nonlocal sampled
        if number not in chances:
            escape = analyst.escape(events[number], tuple(events[number].scenario.on(side)))
            sampled |= escape.method is Method.SAMPLED
            chances[number] = chance_for(side, escape)
        return chances[number]

    chance(0)
    for number in sorted(game.story)[1:]:
        event = events[number]
        progress(done := number / len(events))
        if decision := _decision(game, number, analyst):
            decisions.append(decision)
            yield decision
            judgement += decision.gain - decision.cost
            chance(number - 1)
        if _items(event) != _items(events[number - 1]):
            judgement += chance(number) - chance(number - 1)
        elif event.ruling:
            rulings += chance(number) - chance(number - 1)
        if len(event.chase.states) == 2 or number == len(events) - 1:
            chance(number)
    yield Review(side, dict(sorted(chances.items())), tuple(decisions), judgement, rulings, sampled)


def _items(event: Event) -> int:
    return sum(len(state.resources.items) for state in event.chase.states)


def _decision(game: Game, number: int, analyst: Analyst) -> Decision | None:
    before, event, side = game.events[number - 1], game.events[number], game.seating.side
    ours = tuple(event.scenario.on(side))
    if event.action is None or event.runner is None or event.runner not in ours:
        return None
    referee = chooser_for(before.track).referee
    choices = choices_for(referee, before.chase, event.runner)
    if not event.action.kind.item and all(it.key != event.action.key for it in choices):
        other = offered_with(referee, before.chase, event.runner, event.action.key)
        choices += (other,) if other else ()
    taken = next((n for n, choice in enumerate(choices) if choice.key == event.action.key), None)
    if len(choices) == 1 or taken is None:
        return None
    escapes = analyst.by_choice(before, event.runner, choices, ours)
    worth = [chance_for(side, escape) for escape in escapes]
    # Dropping gear is free, so it would always be "best"; and a sample's noise is no mistake.
    rivals = [n for n, choice in enumerate(choices) if not choice.kind.free or n == taken]
    best = max(rivals, key=worth.__getitem__)
    if worth[best] - worth[taken] <= 1e-9 + escapes[best].margin:
        best = taken
    moves = referee.choices(before.chase, event.runner)
    if best == taken and moves == (choices[taken],):
        return None  # To go on, when the only other course was to wait, is no decision.
    unknown = _unknown(game, number - 1, event.runner, choices[taken], choices[best])
    running_on = max(value for it, value in zip(choices, worth, strict=True) if it in moves)
    gain = max(0.0, worth[best] - running_on)
    return Decision(number, choices[taken], worth[taken], choices[best], worth[best], unknown, gain)


def _unknown(game: Game, number: int, runner: int, taken: Choice, best: Choice) -> Unknown | None:
    if taken is best or not game.seating.players_view:
        return None
    event, sight = game.events[number], sight_of(game.events, number, game.seating.side)
    routes = set(taken.routes) ^ set(best.routes)
    if any(n not in sight.nodes for e in routes for n in range(e, event.track.lane_end(e) + 1)):
        return Unknown.WAY
    if {taken.kind, best.kind} & {HIDE, TRICK}:
        return Unknown.SHEET
    # A sensible runner goes by the track alone, so where best play differs the foe is the reason.
    by_track = chooser_for(event.track).choose(event.chase, runner, Style.SENSIBLE)
    if by_track.key != best.key and len(sight.runners) < len(event.chase.states):
        return Unknown.FOE
    return None
