"""Drafts are drawn, staged and tuned until one keeps every promise."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from attrs import evolve

from chase.engine.field import Field
from chase.engine.track import Track
from chase.planning.generating.asides import with_asides
from chase.planning.generating.casting import setting
from chase.planning.generating.drafting import Drafter
from chase.planning.generating.gauge import PURSUER, QUARRY, Gauge
from chase.planning.generating.handicap import Handicapper
from chase.planning.generating.lots import Lots, steady
from chase.planning.generating.promises import TOLERANCE, Generated, is_lively
from chase.planning.generating.rehearsal import Rehearsal, Rehearser
from chase.planning.generating.staging import Staging, finishing_in, staged
from chase.planning.generating.themes import Theme, find_theme, theme_paths
from chase.scenario.model import Runner, Scenario, Style

# Effort is counted in drafts, never in seconds, so that a slow machine makes the same chase.
_DRAFTS = 16
_REHEARSALS = 4
_ACTIONS = Fraction(16)
_DECISIONS = 12


def generate(
    theme: Theme | str | None,
    seed: int,
    escape: float = 0.6,
    *,
    quarry: Runner | None = None,
    pursuer: Runner | None = None,
) -> Scenario:
    """A chase that the quarry escapes with this chance when both play `sensible`.

    Where that cannot be met it is the nearest found, and its notes say so.
    """
    return build(theme, seed, escape, quarry=quarry, pursuer=pursuer).scenario


def build(
    theme: Theme | str | None,
    seed: int,
    escape: float = 0.6,
    *,
    quarry: Runner | None = None,
    pursuer: Runner | None = None,
) -> Generated:
    """As `generate`, with the odds that were measured."""
    if not 0 <= escape <= 1:
        raise ValueError(f"escape is a chance from 0 to 1, not {escape}")
    if not isinstance(theme, Theme):
        theme = find_theme(theme or any_theme(list(theme_paths()), seed))
    lots = Lots(seed, theme.title)
    drafter = Drafter(theme, Gauge(setting(theme, lots, quarry, pursuer)), lots)
    tried = []
    for made in _candidates(drafter, steady(escape), lots):
        if not any(made.flaws):
            return made
        tried.append(made)
    nearest = min(tried, key=lambda made: made.flaws)
    return evolve(nearest, scenario=_noted(nearest.scenario, *nearest.shortfalls()))


def any_theme(names: list[str], seed: int) -> str:
    return Lots(seed, "theme").pick(sorted(names))


def _candidates(drafter: Drafter, escape: Fraction, lots: Lots) -> Iterator[Generated]:
    """Best play is the dearest to solve, so a draft that misses its odds waits until the end."""
    missed = []
    for field, rehearser, rehearsal in islice(_lively(drafter), _DRAFTS):
        staging = staged(field, rehearser, escape, lots.pick((2, 3)))
        scenario = with_asides(field, staging.entry, escape, lots)
        handicapper = Handicapper(finishing_in(scenario, staging.finish_actions), staging)
        scenario = _introduced(handicapper.tuned(escape), staging)
        off = abs(handicapper.odds(scenario, Style.SENSIBLE) - escape)
        if off < TOLERANCE:
            yield _measured(handicapper, scenario, escape, rehearsal)
        else:
            missed.append((off, (handicapper, scenario, escape, rehearsal)))
    if missed:
        yield _measured(*min(missed, key=lambda miss: miss[0])[1])


def _lively(drafter: Drafter) -> Iterator[tuple[Field, Rehearser, Rehearsal]]:
    """Each dull draft corrects the length of the next. Some runners find every track dull."""
    actions, dull = _ACTIONS, 0
    while True:
        field = Field(Track(finishing_in(drafter.draft(actions), 0)))
        rehearser = Rehearser(field, QUARRY)
        rehearsal = rehearser.run(0)
        if is_lively(rehearsal) or (dull := dull + 1) > _REHEARSALS:
            yield field, rehearser, rehearsal
        change = round((_DECISIONS - rehearsal.decisions) / 2)
        actions = min(max(actions + change, _ACTIONS * 3 / 4), _ACTIONS * 3 / 2)


def _measured(
    handicapper: Handicapper, scenario: Scenario, asked: Fraction, rehearsal: Rehearsal
) -> Generated:
    odds = {str(style): handicapper.odds(scenario, style) for style in Style}
    return Generated(scenario=scenario, asked=asked, decisions=rehearsal.decisions, **odds)


def _introduced(scenario: Scenario, staging: Staging) -> Scenario:
    if not staging.start:
        return scenario
    name, place = scenario.runners[PURSUER].name, staging.entry.name
    return _noted(scenario, f"{name} knows a shorter way, which comes out here: {place}.")


def _noted(scenario: Scenario, *notes: str) -> Scenario:
    return evolve(scenario, notes=" ".join(filter(None, (scenario.notes, *notes))))
