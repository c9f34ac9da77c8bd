"""The odds of a chase's moments, and of its choices, as one side counts them.

In a duel, choices are weighed exactly, by the chance that best play leaves. In a crowd they are
weighed by the side's average chance if everyone then follows their style, from a small sample.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from math import ceil, sqrt
from typing import TYPE_CHECKING

from attrs import frozen

from chase.engine.action import Choice
from chase.engine.actions.breaking_free import BREAK_FREE
from chase.engine.state import ChaseState
from chase.engine.track import Track
from chase.odds.results import ROUGH, SAMPLES, Escape, Progress, is_crowd, quick_styles
from chase.play.game import chooser_for
from chase.play.options import Options, drops_gear
from chase.play.record import Event
from chase.scenario.model import Scenario, Side, Style

if TYPE_CHECKING:
    from chase.odds.forecast import Forecaster, Question

NOTICEABLE = 0.005
"""Choices closer than this are called the same."""
_FIRST_LOOK, _MOST_RIVALS = 8, 2
"""A look back tries every choice on one sample in so many, and so many rivals on all of it."""
_LEAD = 0.015
"""A rival that leads by less than this at the first look would be called "as good" in any case."""
_MOST_ANSWERS = 5000
_answers: dict[Hashable, Escape] = {}

Listed = dict[Options, list[Choice]]
Asked = Sequence[tuple[Hashable, Callable[[], "Question"]]]
"""For each question, what its answer is kept under, and how to make it if there is none yet."""


@frozen
class Weighed:
    """A runner's choices, and the odds after each."""

    side: Side
    choices: tuple[Choice, ...]
    after: tuple[Escape, ...]
    best: int
    usual: int
    """The one that the runner's style would take; in a duel, the `best` style."""

    @property
    def worth(self) -> list[float]:
        return [chance_for(self.side, escape) for escape in self.after]

    @property
    def margin(self) -> float:
        return max(escape.margin for escape in self.after)

    def as_good(self, choice: int) -> bool:
        """Whether the best choice beats this one by too little to be sure of."""
        return self.worth[self.best] - self.worth[choice] <= _noise(self.after)


def chance_for(side: Side, escape: Escape, quarry: int | None = None) -> float:
    """A side's chance of success: escape for quarry, capture for pursuers.

    It is for one quarry if that is given, and otherwise the average.
    """
    escaped = escape.mean if quarry is None else escape.fates[quarry].escaped
    return escaped if side is Side.QUARRY else 1 - escaped


def samples_to_compare(scenario: Scenario) -> int:
    """The chases to sample for each choice: for 3 points either way, or more in a large crowd."""
    points = min(10, max(3, len(scenario.runners) // 2))
    return ceil(ROUGH * (2 / points) ** 2)


class Analyst:
    """Answers questions about the odds. Its tables and answers last as long as the process.

    `progress` may raise, to cancel a question.
    """

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress

    def escape(self, event: Event, best: tuple[int, ...] = (), samples: int = SAMPLES) -> Escape:
        """The odds if everyone follows their style, but the runners in `best` play their best."""
        return self._ask(event.track, _moments([event]), best, samples)[0]

    def sampled(self, events: Iterable[Event]) -> list[Escape]:
        """The odds at many moments of a crowd's chase, with the dice that weigh its choices."""
        found = []
        for track, same in groupby(events, lambda event: event.track):
            found += self._ask(track, _moments(same), (), samples_to_compare(track.scenario))
        return found

    def by_choice(
        self, event: Event, runner: int, choices: Sequence[Choice], best: tuple[int, ...] = ()
    ) -> list[Escape]:
        """The odds after each choice."""
        samples = samples_to_compare(event.scenario) if is_crowd(event.scenario) else SAMPLES
        return self._ask(event.track, _outcomes(event, runner, choices), best, samples)

    def after_best_play(self, event: Event, runner: int, choices: Sequence[Choice]) -> list[Escape]:
        """For a look back on a duel, the odds after each choice if the runner then plays its best.

        A duel that is too large to solve gets only a small sample.
        """
        return self._ask(event.track, _outcomes(event, runner, choices), (runner,), ROUGH)

    def looking_back(self, events: Sequence[Event], side: Side) -> list[Escape]:
        """The odds at many moments, by the same measure as their choices are weighed."""
        if is_crowd(events[-1].scenario):
            return self.sampled(events)
        return [self.escape(it, tuple(it.scenario.on(side)), ROUGH) for it in events]

    def weigh(self, options: Options) -> Weighed:
        """Rate each choice, and pick the best. A tie goes to the usual one."""
        event, runner = options.event, options.runner
        if is_crowd(event.scenario):
            return self.weigh_all([options])[0]
        choices = options.listed()
        after = self.by_choice(event, runner, choices, (runner,))
        forecaster = _forecaster(event.track, _styles(event.scenario, (runner,), SAMPLES))
        usual = forecaster.best_choice(event.chase, runner, self._progress)
        return _judged(options.side, choices, after, usual, range(len(choices)))

    def weigh_all(self, moments: Iterable[Options]) -> list[Weighed]:
        """The same for many moments of a crowd's chase, which are sampled together."""
        found = []
        for track, same in groupby(moments, lambda options: options.event.track):
            samples = samples_to_compare(track.scenario)
            listed = self._shortlisted(track, {it: it.weighed() for it in same}, samples)
            for options, after in self._after_each(track, listed, samples).items():
                choices = listed[options]
                # Dropping gear is free, so it would be "best" at every turn.
                rivals = [n for n, it in enumerate(choices) if not drops_gear(it)]
                found.append(_judged(options.side, choices, after, options.usual(), rivals))
        return found

    def _shortlisted(self, track: Track, listed: Listed, samples: int) -> Listed:
        """For choices already made, only the rivals that beat them in a smaller sample.

        Any that were weighed during play are kept too, since they cost nothing.
        """
        past = {options: choices for options, choices in listed.items() if options.taken}
        shorter = dict(listed)
        for options, after in self._after_each(track, past, samples // _FIRST_LOOK).items():
            assert options.taken
            asked = _outcomes(options.event, options.runner, choices := past[options])
            known = ((track, (), samples, key) in _answers for key, _ in asked)
            worth = {
                c.key: chance_for(options.side, it) for c, it in zip(choices, after, strict=True)
            }
            taken = options.taken.key
            rivals = sorted(worth, key=worth.__getitem__)[-_MOST_RIVALS:]
            ahead = (key for key in rivals if worth[key] > worth[taken] + _LEAD)
            kept = {taken, options.usual().key, *ahead}
            shorter[options] = [
                c for c, old in zip(choices, known, strict=True) if old or c.key in kept
            ]
        return shorter

    def _after_each(
        self, track: Track, listed: Listed, samples: int
    ) -> dict[Options, list[Escape]]:
        asked = [q for it, each in listed.items() for q in _outcomes(it.event, it.runner, each)]
        answers = iter(self._ask(track, asked, (), samples))
        return {options: [next(answers) for _ in each] for options, each in listed.items()}

    def _ask(self, track: Track, asked: Asked, best: tuple[int, ...], samples: int) -> list[Escape]:
        if len(_answers) > _MOST_ANSWERS:
            _answers.clear()
        keys = [(track, best, samples, key) for key, _ in asked]
        new = {k: make() for k, (_, make) in zip(keys, asked, strict=True) if k not in _answers}
        in_order = sorted(new, key=lambda key: sum(new[key][0][1].taken))
        forecaster = _forecaster(track, _styles(track.scenario, best, samples))
        found = forecaster.compare([new[key] for key in in_order], self._progress, samples)
        _answers.update(zip(in_order, found, strict=True))
        return [_answers[key] for key in keys]


def _moments(events: Iterable[Event]) -> Asked:
    return [(event.chase, partial(list, [(1.0, event.chase)])) for event in events]


def _outcomes(event: Event, runner: int, choices: Sequence[Choice]) -> Asked:
    def ends(choice: Choice) -> list[tuple[float, ChaseState]]:
        outcomes = chooser_for(event.track).referee.outcomes(event.chase, runner, choice)
        return [(chance, step.chase) for chance, step in outcomes]

    return [((event.chase, runner, choice.key), partial(ends, choice)) for choice in choices]


def _judged(
    side: Side,
    choices: Sequence[Choice],
    after: Sequence[Escape],
    usual: Choice,
    rivals: Iterable[int],
) -> Weighed:
    """No style tries to break free, but that is never worse than losing the action."""
    worth = {n: chance_for(side, after[n]) for n in rivals}
    near = [n for n in worth if worth[n] >= max(worth.values()) - _noise(after)]
    liked = (n for n in near if choices[n].key == usual.key or choices[n].kind is BREAK_FREE)
    best = next(liked, max(near, key=worth.__getitem__))
    styled = next((n for n, choice in enumerate(choices) if choice.key == usual.key), best)
    return Weighed(side, tuple(choices), tuple(after), best, styled)


def _noise(after: Sequence[Escape]) -> float:
    """How far apart equal choices may come out. An average over a party is surer than its parts."""
    return 1e-9 + max(each.margin / sqrt(max(1, len(each.fates))) for each in after)


def _styles(scenario: Scenario, best: tuple[int, ...], samples: int) -> tuple[Style, ...]:
    styles = quick_styles(scenario, samples) | dict.fromkeys(best, Style.BEST)
    return tuple(styles.values())


@lru_cache(maxsize=6)
def _forecaster(track: Track, styles: tuple[Style, ...]) -> "Forecaster":
    # The app imports this module only to name its jobs, and must not pay for numpy.
    from chase.odds.forecast import Forecaster

    return Forecaster(chooser_for(track).referee, dict(enumerate(styles)))
