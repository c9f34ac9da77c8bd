"""Generating a chase for a party: a track that all can run, with the starts balanced."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction

from attrs import evolve, frozen

from chase.engine.lineup import Lineup
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.odds.results import ROUGH, SAMPLES, Escape, Progress
from chase.planning.balance import Balancer
from chase.planning.generating.arrival_timing import finishing_in
from chase.planning.generating.pick_routes import RoutePicker
from chase.planning.generating.pick_runners import party_setting
from chase.planning.generating.quality_checks import noted, percent
from chase.planning.generating.route_timing import QUARRY, RouteTimer
from chase.planning.generating.seeded_random import SeededRandom, round_stably
from chase.planning.generating.themes import Theme, theme_for
from chase.planning.generating.tricks_and_hiding import TricksAndHiding
from chase.planning.goal import EACH_NEAR, Goal
from chase.planning.scenario_odds import share
from chase.scenario.model import Runner, Scenario, Side, Style, copies
from rules.pace import action_seconds, stride

_ACTIONS = 11
"""About how many actions the fastest of the party takes over the whole track."""
_FINISH_ACTIONS = 1
_DRAFTS, _QUICK_DRAFTS = 3, 1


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
    """A generated chase, with its odds when everyone plays `sensible`."""

    scenario: Scenario
    goal: Goal
    odds: Escape

    def summary(self) -> str:
        everyone = percent(self.odds.all_escape)
        return f"With sensible play everyone gets away {everyone} of the time: {self.chances()}."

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
    return build_for_party(theme, seed, danger.escape, party, pursuers, progress, quick=True)


def build_for_party(
    theme: Theme | str | None,
    seed: int,
    escape: float,
    quarry: Sequence[Runner],
    pursuers: Sequence[Runner],
    progress: Progress | None = None,
    *,
    quick: bool = False,
) -> PartyChase:
    """Generate a chase that each quarry escapes with about the chance `escape`.

    A side that is empty is drawn from the theme. If no draft meets the goal the nearest is
    returned, and its notes say so.
    """
    theme, goal = theme_for(theme, seed), Goal(escape)
    random = SeededRandom(seed, theme.title)
    setting = party_setting(theme, random, quarry, pursuers, escape)
    drafts, tried = _QUICK_DRAFTS if quick else _DRAFTS, []
    for number in range(drafts):
        referee = Referee(Track(_draft(theme, setting, random, escape)))
        sensible = dict.fromkeys(range(len(referee.runners)), Style.SENSIBLE)
        forecaster = Forecaster(referee, sensible)
        balancer = Balancer(forecaster, goal, share(progress, number, drafts + 1))
        placing = balancer.search()
        tried.append((goal.miss(balancer.tried[placing]), balancer.scenario(placing), forecaster))
        if goal.is_met(balancer.tried[placing]):
            break
    _, scenario, forecaster = min(tried, key=lambda each: each[0])
    start = forecaster.referee.start(scenario.runners).chase
    odds = forecaster.escape(
        start, share(progress, drafts, drafts + 1), ROUGH if quick else SAMPLES
    )
    made = PartyChase(scenario, goal, odds)
    return evolve(
        made,
        scenario=noted(
            scenario, *_short_cut(forecaster.referee.track, scenario), *made.shortfalls()
        ),
    )


def _draft(theme: Theme, setting: Scenario, random: SeededRandom, escape: float) -> Scenario:
    """A track sized for the party's middle runner, with forks only beyond the slowest's start."""

    def speed(runner: Runner) -> Fraction:
        return stride(runner, setting.pace) / action_seconds(runner, setting.pace)

    party = sorted((setting.runners[n] for n in setting.on(Side.QUARRY)), key=speed)
    pacer, foes = party[(len(party) - 1) // 2], setting.as_written(Side.PURSUER)
    timer = RouteTimer(evolve(setting, runners=(pacer, copies(foes[0])[0])), setting)
    picker = RoutePicker(theme, timer, random, QUARRY, speed(party[0]) / speed(party[-1]))
    longer = min(Fraction(2), speed(party[-1]) / speed(pacer))
    draft = finishing_in(picker.draft(_ACTIONS * longer), _FINISH_ACTIONS)
    lineup = Lineup(Track(draft))
    extras = TricksAndHiding(lineup, round_stably(escape), theme.hides, random)
    placed = extras.placed(lineup.track[0])
    return noted(evolve(placed, runners=setting.runners), setting.notes)


def _short_cut(track: Track, scenario: Scenario) -> Iterator[str]:
    if start := scenario.runners[-1].start:
        place = track[track.start(start)[0]].name
        yield f'The pursuit knows a shorter way, and joins the chase at "{place}".'
