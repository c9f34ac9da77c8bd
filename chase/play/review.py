"""Looking back on a chase: its odds over time, and how much was luck and how much judgement.

In a duel the yardstick is the players' chance under their best play. In a crowd it is their average
chance if everyone follows their style. What a choice does to that is judgement, and whatever the
dice then do to it is luck.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import pairwise

from attrs import evolve, frozen

from chase.engine.action import Choice, ChoiceKey
from chase.engine.actions.doors import TRICK
from chase.engine.actions.running import HIDE
from chase.odds.results import Escape, is_crowd
from chase.play.analysis import Analyst, chance_for
from chase.play.game import Game, chooser_for
from chase.play.offers import choices_for, offered_with
from chase.play.options import Options
from chase.play.record import Event
from chase.play.visibility import sight_of
from chase.scenario.model import Side, Style

NOTICEABLE = 0.005
"""Choices closer than this are called the same."""
_AT_ONCE = 50
"""How many of a crowd's choices are weighed in one run."""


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
    """How far the best choice beat running on in a duel, or the style's own choice in a crowd."""
    close: bool = False
    """The best choice won by too little for the sample to be sure of."""
    sampled: bool = False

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
    margin: float
    """Of the chances, if they are sampled."""
    opening: Escape
    """The odds at the start."""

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

    With more than two runners, only the moments around choices and rulings are looked at, and the
    review comes twice, the second time with the opening odds from a full sample.
    """
    events, side, done = game.past, game.seating.side, 0.0
    analyst, crowd = Analyst(lambda _: progress(done)), is_crowd(game.scenario)
    story, decisions = sorted(game.story)[1:], list[Decision]()
    chosen = [(number, taken) for number in story if (taken := _taken(game, number))]
    chances: dict[int, float] = {}
    step = _AT_ONCE if crowd else 1
    for first in range(0, len(chosen), step):
        progress(done := 0.9 * first / len(chosen))
        some = dict(chosen[first : first + step])
        judged = (
            _in_a_crowd(game, some, analyst, chances) if crowd else _in_a_duel(game, some, analyst)
        )
        for decision in judged:
            decisions.append(decision)
            yield decision
    used = [n for n in story if _items(events[n]) != _items(events[n - 1])]
    ruled = [n for n in story if events[n].ruling and n not in used]
    before = (number - 1 for number in (*used, *ruled))
    moments = sorted(
        {
            0,
            *used,
            *ruled,
            *before,
            *(story[-1:] if crowd else story),
            *(it.number - 1 for it in decisions if not crowd),
        }
    )
    if crowd:
        escapes = analyst.sampled(events[n] for n in moments)
    else:
        escapes = [analyst.escape(events[n], tuple(events[n].scenario.on(side))) for n in moments]
    chances |= {n: chance_for(side, escape) for n, escape in zip(moments, escapes, strict=True)}
    things, rulings = (sum(chances[n] - chances[n - 1] for n in each) for each in (used, ruled))
    judgement = things + sum(decision.gain - decision.cost for decision in decisions)
    margin = max(escape.margin for escape in escapes)
    chances = dict(sorted(chances.items()))
    yield (found := Review(side, chances, tuple(decisions), judgement, rulings, margin, escapes[0]))
    if crowd:
        yield evolve(found, opening=analyst.escape(events[0]))


def _items(event: Event) -> int:
    return sum(len(state.resources.items) for state in event.chase.states)


def _taken(game: Game, number: int) -> Choice | None:
    """What one of the players' side chose, unless it had no choice or used up a thing."""
    before, event = game.events[number - 1], game.events[number]
    runner, action = event.runner, event.action
    if action is None or runner is None or runner not in event.scenario.on(game.seating.side):
        return None
    referee = chooser_for(before.track).referee
    listed = choices_for(referee, before.chase, runner)
    if action.kind.item or [choice.key for choice in listed] == [action.key]:
        return None
    return offered_with(referee, before.chase, runner, action.key)


def _in_a_crowd(
    game: Game, chosen: dict[int, Choice], analyst: Analyst, chances: dict[int, float]
) -> Iterator[Decision]:
    """The chance before each choice is noted in `chances`, since it comes at no extra cost."""
    moments = (
        evolve(Options.at(game, number - 1, _runner(game, number)), taken=taken)
        for number, taken in chosen.items()
    )
    for (number, choice), weighed in zip(chosen.items(), analyst.weigh_all(moments), strict=True):
        taken, worth = [it.key for it in weighed.choices].index(choice.key), weighed.worth
        chances[number - 1] = worth[weighed.usual]
        best = taken if worth[taken] > worth[weighed.best] else weighed.best
        if not (weighed.as_good(taken) and _moves(game, number) == [choice.key]):
            decision = _decision(
                game, number, choice, weighed.choices[best], worth[taken], worth[best]
            )
            gain = worth[best] - worth[weighed.usual]
            yield evolve(
                decision, gain=gain, close=weighed.as_good(taken), sampled=weighed.margin > 0
            )


def _in_a_duel(game: Game, chosen: dict[int, Choice], analyst: Analyst) -> Iterator[Decision]:
    for number, choice in chosen.items():
        before, runner = game.events[number - 1], _runner(game, number)
        listed = choices_for(chooser_for(before.track).referee, before.chase, runner)
        choices = {it.key: it for it in (*listed, choice)}
        escapes = analyst.by_choice(before, runner, list(choices.values()), (runner,))
        chances = (chance_for(game.seating.side, escape) for escape in escapes)
        worth, taken = dict(zip(choices, chances, strict=True)), choice.key
        # Dropping gear is free, so it would always be "best"; and a sample's noise is no mistake.
        rivals = [key for key, it in choices.items() if not it.kind.free or key == taken]
        best, moves = max(rivals, key=worth.__getitem__), _moves(game, number)
        if worth[best] - worth[taken] <= 1e-9 + max(escape.margin for escape in escapes):
            best = taken
        if best != taken or moves != [taken]:
            decision = _decision(game, number, choice, choices[best], worth[taken], worth[best])
            yield evolve(decision, gain=max(0.0, worth[best] - max(worth[key] for key in moves)))


def _runner(game: Game, number: int) -> int:
    runner = game.events[number].runner
    assert runner is not None
    return runner


def _moves(game: Game, number: int) -> list[ChoiceKey]:
    """The ways to go on. To take the only one, when nothing else was better, is no decision."""
    before = game.events[number - 1]
    moves = chooser_for(before.track).referee.choices(before.chase, _runner(game, number))
    return [move.key for move in moves]


def _decision(
    game: Game, number: int, taken: Choice, best: Choice, worth: float, best_worth: float
) -> Decision:
    unknown = _unknown(game, number - 1, _runner(game, number), taken, best)
    return Decision(number, taken, worth, best, best_worth, unknown)


def _unknown(game: Game, number: int, runner: int, taken: Choice, best: Choice) -> Unknown | None:
    if taken.key == best.key or not game.seating.players_view:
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
