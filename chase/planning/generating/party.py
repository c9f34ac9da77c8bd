"""Generating a chase for a party: a track that all can run, with the starts balanced."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from attrs import evolve, frozen

from chase.engine.lineup import Lineup
from chase.engine.track import Track
from chase.odds.results import ROUGH, SAMPLES, Escape, Progress
from chase.planning.balance import balance, pursuers_needed, relentless_if_outnumbered
from chase.planning.generating.arrival_timing import finishing_in
from chase.planning.generating.pick_routes import RoutePicker
from chase.planning.generating.pick_runners import party_setting
from chase.planning.generating.quality_checks import noted, percent
from chase.planning.generating.route_timing import QUARRY, RouteTimer
from chase.planning.generating.seeded_random import SeededRandom, round_stably
from chase.planning.generating.themes import Theme, theme_for
from chase.planning.generating.tricks_and_hiding import TricksAndHiding
from chase.planning.goal import EACH_NEAR, Goal
from chase.planning.scenario_odds import Variants, share
from chase.scenario.model import Runner, Scenario, Side, copies
from rules.pace import action_seconds, stride

_FINISH_ACTIONS, _IF_RELENTLESS = 1, 3
"""A longer finish gives a relentless pursuer the time for a second catch."""
_SAFELY_NEAR = 0.044
"""Rough odds with this miss are nearly always within the goal once fully sampled."""
_DRAFTING, _LEAST_FOR_A_DRAFT, _MOST_FOR_A_DRAFT = 0.15, 0.5, 2.0


class Effort(NamedTuple):
    """How much goes into a chase."""

    actions: int
    """About how many the fastest of the party takes over the whole track."""
    work: float
    """For the search, as `Tables.work` counts it."""
    samples: int


_FULL, _QUICK = Effort(10, 7.0, SAMPLES), Effort(8, 1.2, ROUGH)


class Danger(StrEnum):
    """How dangerous a quick chase is."""

    MILD = "mild"
    RISKY = "risky"
    DEADLY = "deadly"

    @property
    def escape(self) -> float:
        """Each runner's chance of getting away."""
        return {Danger.MILD: 0.85, Danger.RISKY: 0.7, Danger.DEADLY: 0.5}[self]


@frozen
class PartyChase:
    """A generated chase, with its odds when each runner plays its own style."""

    scenario: Scenario
    goal: Goal
    odds: Escape

    def summary(self) -> str:
        everyone = percent(self.odds.all_escape)
        return f"Everyone gets away {everyone} of the time: {self.chances()}."

    def chances(self) -> str:
        """Each runner's chance, such as `Dana 58%, Sam 63%`."""
        runners, fates = self.scenario.runners, self.odds.fates
        return ", ".join(f"{runners[n].name} {percent(it.escaped)}" for n, it in fates.items())

    def shortfalls(self) -> Iterator[str]:
        wanted = self.goal.wanted
        if any(abs(it.escaped - wanted) > EACH_NEAR for it in self.odds.fates.values()):
            yield (
                f"No chase was found that gives every runner about {percent(wanted)} to escape;"
                f" the nearest gives {self.chances()}."
            )


def quick_chase(
    party: Sequence[Runner],
    foe: Runner,
    count: int,
    theme: Theme | str | None,
    danger: Danger,
    seed: int,
    progress: Progress | None = None,
) -> PartyChase:
    """A chase for a party against `count` of one foe, made with less searching than usual.

    Its odds are good to two points. Raises ValidationError if there are too many runners.
    """
    pursuers = [evolve(foe, count=count)]
    return build_for_party(theme, seed, danger.escape, party, pursuers, progress, _QUICK)


def build_for_party(
    theme: Theme | str | None,
    seed: int,
    escape: float,
    quarry: Sequence[Runner],
    pursuers: Sequence[Runner],
    progress: Progress | None = None,
    effort: Effort = _FULL,
) -> PartyChase:
    """Generate a chase that each quarry escapes with about the chance `escape`.

    A side that is empty is drawn from the theme. If no draft meets the goal the nearest is
    returned, and its notes say so.
    """
    theme, goal = theme_for(theme, seed), Goal(escape)
    random = SeededRandom(seed, theme.title)
    given = party_setting(theme, random, quarry, pursuers, partial(pursuers_needed, goal=goal))
    setting = relentless_if_outnumbered(given, goal)
    scenario, variants = _nearest(theme, setting, random, goal, effort, progress)
    made = PartyChase(
        scenario, goal, variants.escape(scenario, share(progress, 4, 5), effort.samples)
    )
    if any(it.relentless for it in scenario.runners) > any(it.relentless for it in given.runners):
        scenario = noted(scenario, "The pursuit goes on after a catch.")
    return evolve(made, scenario=noted(scenario, *_short_cut(scenario), *made.shortfalls()))


def _nearest(
    theme: Theme,
    setting: Scenario,
    random: SeededRandom,
    goal: Goal,
    effort: Effort,
    progress: Progress | None,
) -> tuple[Scenario, Variants]:
    """The first draft that can be balanced, or else the nearest, with its tables."""
    tried: list[tuple[float, Scenario, Variants]] = []
    left = effort.work
    while left > _LEAST_FOR_A_DRAFT:
        variants = Variants(draft := _draft(theme, setting, random, goal.wanted, effort.actions))
        part = share(progress, len(tried), 5)
        scenario, escape = balance(draft, goal, variants, min(left, _MOST_FOR_A_DRAFT), part)
        tried.append((goal.miss(escape), scenario, variants))
        left -= variants.work + _DRAFTING
        if goal.miss(escape) <= _SAFELY_NEAR:
            break
    return min(tried, key=lambda each: each[0])[1:]


def _draft(
    theme: Theme, setting: Scenario, random: SeededRandom, escape: float, actions: int
) -> Scenario:
    """A track sized for the party's middle runner, with forks only beyond the slowest's start."""

    def speed(runner: Runner) -> Fraction:
        return stride(runner, setting.pace) / action_seconds(runner, setting.pace)

    party = sorted((setting.runners[n] for n in setting.on(Side.QUARRY)), key=speed)
    pacer, foes = party[(len(party) - 1) // 2], setting.as_written(Side.PURSUER)
    timer = RouteTimer(evolve(setting, runners=(pacer, copies(foes[0])[0])), setting)
    picker = RoutePicker(theme, timer, random, QUARRY, speed(party[0]) / speed(party[-1]))
    longer = min(Fraction(2), speed(party[-1]) / speed(pacer))
    finish = _IF_RELENTLESS if foes[0].relentless else _FINISH_ACTIONS
    draft = finishing_in(picker.draft(actions * longer), finish)
    lineup = Lineup(Track(draft))
    extras = TricksAndHiding(lineup, round_stably(escape), theme.hides, random)
    placed = extras.placed(lineup.track[0])
    return noted(evolve(placed, runners=setting.runners), setting.notes)


def _short_cut(scenario: Scenario) -> Iterator[str]:
    if start := scenario.runners[-1].start:
        track = Track(scenario)
        place = track[track.start(start)[0]].name
        yield f'The pursuit knows a shorter way, and joins the chase at "{place}".'
