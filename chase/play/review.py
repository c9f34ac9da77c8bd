"""Looking back on a chase: its odds over time, and what each choice and the dice did to them.

In a duel the odds are the players' chance if they pick the best move from then on. In a crowd they
are the side's average chance if everyone follows their style. Neither counts on a power or a thing
before it is used, so using one well raises them.
"""

from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve, frozen

from chase.engine.action import Choice, ChoiceKey, staying
from chase.engine.actions.powers import POWER
from chase.engine.actions.wind import spends_wind
from chase.odds.progress import ProgressMeter
from chase.odds.results import Escape, Progress, is_crowd
from chase.play.analysis import NOTICEABLE, Analyst, chance_for
from chase.play.game import Game, chooser_for
from chase.play.hindsight import Unseen, unseen
from chase.play.offers import choices_for, offered_with
from chase.play.options import Options, drops_gear
from chase.play.other_actions import other_actions
from chase.scenario.model import Side

TELLING = 0.02
"""A smaller difference is not worth advice or an excuse."""
_LAST_CHANCES = 4
"""What was never used is tried at only so many of the last actions, where that is quick."""


def points(before: float, after: float) -> int:
    """The change between two chances, as they are shown in whole percentages."""
    return round(100 * after) - round(100 * before)


@frozen(kw_only=True)
class Decision:
    """A choice that was taken and the best one, each with the chance that it left."""

    number: int
    before: float
    taken: Choice
    worth: float
    best: Choice
    best_worth: float
    without_wind: float | None = None
    """If the choice spent wind, the most that any move would have left without it."""
    unseen: Unseen | None = None
    close: bool = False
    """The best choice won by too little for the sample to be sure of."""
    sampled: bool = False

    @property
    def cost(self) -> float:
        """How much more the best choice would have left."""
        return self.best_worth - self.worth

    @property
    def is_mistake(self) -> bool:
        return not self.close and self.cost > NOTICEABLE and points(self.worth, self.best_worth) > 0

    @property
    def is_missed_chance(self) -> bool:
        """Whether it lost nothing, though another choice would have gained more."""
        return self.is_mistake and self.change >= 0

    @property
    def is_use(self) -> bool:
        """Whether it used a power or a thing."""
        return _is_use(self.taken)

    @property
    def change(self) -> int:
        """The points by which it moved the odds, before its dice."""
        slight = abs(self.worth - self.before) <= NOTICEABLE
        excused = self.worth < self.before and not (self.is_mistake or self.is_use)
        return 0 if slight or excused else points(self.before, self.worth)


@frozen
class Ledger:
    """The way from the opening odds to the result, in whole points that add up."""

    start: int
    mistakes: int
    good_choices: int
    uses: int
    rulings: int
    end: int

    @property
    def dice(self) -> int:
        return self.end - self.start - self.mistakes - self.good_choices - self.uses - self.rulings


@frozen
class Review:
    """A side's chances through a chase, and how much its choices and the GM changed them."""

    side: Side
    chances: dict[int, float]
    """After each event that was looked at, by its number."""
    decisions: tuple[Decision, ...]
    rulings: float
    """What the GM's own changes did."""
    margin: float
    """Of the chances, if they are sampled."""
    opening: Escape
    """The odds at the start."""
    unused: Decision | None = None
    """A moment at which a power or a thing that was never used would have been the best choice."""

    @property
    def start(self) -> float:
        return self.chances[0]

    @property
    def end(self) -> float:
        return self.chances[max(self.chances)]

    @property
    def ledger(self) -> Ledger:
        changes = [it.change for it in self.decisions if not it.is_use]
        return Ledger(
            start=round(100 * self.start),
            mistakes=sum(change for change in changes if change < 0),
            good_choices=sum(change for change in changes if change > 0),
            uses=sum(it.change for it in self.decisions if it.is_use),
            rulings=round(100 * self.rulings),
            end=round(100 * self.end),
        )

    @property
    def turning_point(self) -> tuple[int, int] | None:
        """The two moments between which the chance moved furthest toward the way it ended."""
        toward = 1 if self.end >= self.start else -1
        moves = list(pairwise(self.chances))
        return max(
            moves, key=lambda m: toward * (self.chances[m[1]] - self.chances[m[0]]), default=None
        )


def review(game: Game, progress: Progress) -> Iterator[Review]:
    """A job for the worker process. It yields the review, and then again with more in it.

    The second has a crowd's opening odds from a full sample, or what a lost duel left unused.
    """
    meter, crowd = ProgressMeter(progress), is_crowd(game.scenario)
    analyst, events, story = Analyst(meter.tick), game.past, sorted(game.story)[1:]
    chosen = {number: taken for number in story if (taken := _taken(game, number))}
    things = {n: _around_use(game, n) for n in story if _uses_a_thing(game, n)}
    ruled = [n for n in story if events[n].ruling and n not in things]
    chances: dict[int, float] = {}
    with meter.part(0.9):
        if crowd:
            decisions = list(_in_a_crowd(game, chosen, analyst, chances))
        else:
            judged = (_in_a_duel(game, number, taken, analyst) for number, taken in chosen.items())
            decisions = [it for it in judged if it]
    moments = sorted(
        {
            0,
            *(n for pair in things.values() for n in pair),
            *(n - back for n in ruled for back in (0, 1)),
            *(n - 1 for n in things),
            *(story[-1:] if crowd else (*story, *(it.number - 1 for it in decisions))),
        }
    )
    escapes = analyst.looking_back([events[n] for n in moments], game.seating.side)
    chances |= {n: _chance(game, it) for n, it in zip(moments, escapes, strict=True)}
    decisions += (_thing_used(game, n, chances[a], chances[b]) for n, (a, b) in things.items())
    found = Review(
        game.seating.side,
        dict(sorted(chances.items())),
        tuple(sorted(decisions, key=lambda it: it.number)),
        sum(chances[n] - chances[n - 1] for n in ruled),
        max(escape.margin for escape in escapes),
        escapes[0],
    )
    yield found
    if crowd:
        yield evolve(found, opening=analyst.escape(events[0]))
    elif not found.end and (missed := _best_unused(game, found, analyst)):
        yield evolve(found, unused=missed)


def _chance(game: Game, escape: Escape) -> float:
    return chance_for(game.seating.side, escape)


def _is_use(choice: Choice) -> bool:
    return bool(choice.kind.item) or choice.kind.word == POWER.word


def _is_ours(game: Game, number: int) -> bool:
    event = game.events[number]
    return bool(event.action) and event.runner in event.scenario.on(game.seating.side)


def _is_to_judge(game: Game, number: int) -> bool:
    """A solo player is not held to account for a move that the app played without asking."""
    return _is_ours(game, number) and (game.events[number].decided or not game.seating.solo)


def _uses_a_thing(game: Game, number: int) -> bool:
    action = game.events[number].action
    return bool(action and action.kind.item) and _is_ours(game, number)


def _around_use(game: Game, number: int) -> tuple[int, int]:
    """The moments to compare for a thing's worth. For a changed roll, its two outcomes."""
    event = game.events[number]
    if event.correction is None:
        return number - 1, number
    failed = max(n for n in range(number) if game.events[n].id == event.correction.event)
    again = (n for n in range(number + 1, game.cursor + 1) if game.events[n].runner == event.runner)
    return failed, next(again, number)


def _thing_used(game: Game, number: int, before: float, after: float) -> Decision:
    action, state = game.events[number].action, game.events[number - 1].chase.states
    assert action
    used = staying(action.kind, state[_runner(game, number)], target=action.target)
    return _use(number, used, before, after)


def _use(number: int, used: Choice, before: float, after: float) -> Decision:
    return Decision(
        number=number, before=before, taken=used, worth=after, best=used, best_worth=after
    )


def _taken(game: Game, number: int) -> Choice | None:
    """What one of the players' side chose, unless it had no choice or used up a thing."""
    before, action = game.events[number - 1], game.events[number].action
    if action is None or action.kind.item or not _is_to_judge(game, number):
        return None
    referee, runner = chooser_for(before.track).referee, _runner(game, number)
    if [choice.key for choice in choices_for(referee, before.chase, runner)] == [action.key]:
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
            decision = Decision(
                number=number,
                before=worth[weighed.usual],
                taken=choice,
                worth=worth[taken],
                best=weighed.choices[best],
                best_worth=worth[best],
                close=weighed.as_good(taken),
                sampled=weighed.margin > 0,
            )
            keys = (it.key for it in weighed.choices)
            yield _explained(game, decision, dict(zip(keys, worth, strict=True)), analyst)


def _in_a_duel(game: Game, number: int, taken: Choice, analyst: Analyst) -> Decision | None:
    before, runner, moves = game.events[number - 1], _runner(game, number), _moves(game, number)
    listed = choices_for(chooser_for(before.track).referee, before.chase, runner)
    # Dropping gear is free, so it would always be "best".
    choices = {it.key: it for it in listed if not drops_gear(it)} | {taken.key: taken}
    escapes = analyst.after_best_play(before, runner, list(choices.values()))
    worth = {key: _chance(game, it) for key, it in zip(choices, escapes, strict=True)}
    best, margin = max(worth, key=worth.__getitem__), max(it.margin for it in escapes)
    if worth[best] - worth[taken.key] <= 1e-9 + margin:
        best = taken.key
    if [best] == [taken.key] == moves:
        return None
    decision = Decision(
        number=number,
        before=max(worth[key] for key in moves),
        taken=taken,
        worth=worth[taken.key],
        best=choices[best],
        best_worth=worth[best],
        sampled=margin > 0,
    )
    return _explained(game, decision, worth, analyst)


def _explained(
    game: Game, decision: Decision, worth: dict[ChoiceKey, float], analyst: Analyst
) -> Decision:
    """The decision, with what its wind was worth and with anything unseen that excuses it."""
    number, runner = decision.number, _runner(game, decision.number)
    if spends_wind(decision.taken):
        before = game.events[number - 1]
        moves = chooser_for(before.track).referee.choices(before.chase, runner)
        plain = [worth[it.key] for it in moves if it.key in worth and not spends_wind(it)]
        decision = evolve(decision, without_wind=max(plain, default=None))
    if decision.is_mistake and decision.cost >= TELLING and game.seating.players_view:
        excuse = unseen(game, number, decision.taken, decision.best, worth, analyst)
        decision = evolve(decision, unseen=excuse)
    return decision


def _best_unused(game: Game, found: Review, analyst: Analyst) -> Decision | None:
    """Where something that was never used would have helped most, late in the chase."""
    used = {(it.taken.kind, it.taken.detail) for it in found.decisions if it.is_use}
    ours = [n for n in found.chances if n - 1 in found.chances and _is_to_judge(game, n)]
    missed = []
    for number in ours[-_LAST_CHANCES:]:
        then, runner = Game(game.events[:number], game.seed), _runner(game, number)
        for _, offer in other_actions(then, runner):
            if isinstance(offer, str) or not _is_use(offer) or offer.kind.takes_back:
                continue
            if (offer.kind, offer.detail) not in used:
                [after] = analyst.after_best_play(then.now, runner, [offer])
                was = found.chances[number - 1]
                missed.append(_use(number, offer, was, _chance(game, after)))
    best = max(missed, key=lambda it: it.worth - it.before, default=None)
    return evolve(best, worth=best.before) if best and best.worth - best.before >= TELLING else None


def _runner(game: Game, number: int) -> int:
    runner = game.events[number].runner
    assert runner is not None
    return runner


def _moves(game: Game, number: int) -> list[ChoiceKey]:
    """The ways to go on. To take the only one, when nothing else was better, is no decision."""
    before = game.events[number - 1]
    moves = chooser_for(before.track).referee.choices(before.chase, _runner(game, number))
    return [move.key for move in moves]
