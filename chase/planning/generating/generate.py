"""Drafts are drawn, staged and tuned until one keeps every promise."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from chase.engine.field import Field
from chase.engine.track import Track
from chase.planning.generating.asides import Asides
from chase.planning.generating.casting import setting
from chase.planning.generating.drafting import Drafter
from chase.planning.generating.gauge import PURSUER, QUARRY, Gauge
from chase.planning.generating.handicap import Handicapper
from chase.planning.generating.lots import Lots, steady
from chase.planning.generating.promises import TOLERANCE, Generated, is_lively
from chase.planning.generating.rehearsal import Rehearser
from chase.planning.generating.staging import Staging, finishing_in, staged
from chase.planning.generating.themes import Theme, find_theme, theme_paths
from chase.scenario.model import Runner, Scenario, Style

# Effort is counted in drafts, never in seconds, so that a slow machine makes the same chase.
_DRAFTS = 16
_REHEARSALS = 5
_ACTIONS = Fraction(16)
_DECISIONS = 12
_HEAD_START = 2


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
    tried = []
    for made in _Search(theme, seed, steady(escape), quarry, pursuer).candidates():
        if not any(made.flaws):
            return made
        tried.append(made)
    nearest = min(tried, key=lambda made: made.flaws)
    return evolve(nearest, scenario=_noted(nearest.scenario, *nearest.shortfalls()))


def any_theme(names: list[str], seed: int) -> str:
    return Lots(seed, "theme").pick(sorted(names))


class _Tuned(NamedTuple):
    scenario: Scenario
    handicapper: Handicapper
    decisions: Fraction
    off: Fraction


class _Search:
    def __init__(
        self,
        theme: Theme,
        seed: int,
        escape: Fraction,
        quarry: Runner | None,
        pursuer: Runner | None,
    ) -> None:
        self._theme, self._escape, self._given = theme, escape, (quarry, pursuer)
        self._lots = Lots(seed, theme.title)
        self._head_start = _HEAD_START

    def candidates(self) -> Iterator[Generated]:
        """Best play is the dearest to solve, so a draft that misses its odds waits to the end."""
        missed = []
        for _ in range(_DRAFTS):
            tuned = self._tuned(*self._lively())
            if tuned.off < TOLERANCE:
                yield self._measured(tuned)
                continue
            missed.append(tuned)
            if tuned.scenario.runners[PURSUER].delay == 1:
                self._head_start += _HEAD_START
        if missed:
            yield self._measured(min(missed, key=lambda tuned: tuned.off))

    def _lively(self) -> tuple[Field, Rehearser]:
        """Each dull draft corrects the length of the next. Some runners find every track dull."""
        gauge = Gauge(setting(self._theme, self._lots, *self._given))
        drafter, actions = Drafter(self._theme, gauge, self._lots), _ACTIONS
        for _ in range(_REHEARSALS):
            field = Field(Track(finishing_in(drafter.draft(actions), 0)))
            rehearser = Rehearser(field, QUARRY)
            if is_lively(rehearsal := rehearser.run(0)):
                break
            change = round(_DECISIONS - rehearsal.decisions)
            actions = min(max(actions + change, _ACTIONS * 3 / 4), _ACTIONS * 3 / 2)
        return field, rehearser

    def _tuned(self, field: Field, quarry: Rehearser) -> _Tuned:
        escape = self._escape
        staging = staged(field, quarry, escape, self._head_start)
        scenario = Asides(field, escape, self._theme.hides, self._lots).placed(staging.entry)
        handicapper = Handicapper(finishing_in(scenario, staging.finish_actions), staging)
        scenario = _introduced(handicapper.tuned(escape), staging)
        off = abs(handicapper.odds(scenario, Style.SENSIBLE) - escape)
        return _Tuned(scenario, handicapper, quarry.run(0).decisions, off)

    def _measured(self, tuned: _Tuned) -> Generated:
        scenario, handicapper, decisions, _ = tuned
        odds = {str(style): handicapper.odds(scenario, style) for style in Style}
        return Generated(scenario=scenario, asked=self._escape, decisions=decisions, **odds)


def _introduced(scenario: Scenario, staging: Staging) -> Scenario:
    if not staging.start:
        return scenario
    name, place = scenario.runners[PURSUER].name, staging.entry.name
    return _noted(scenario, f'{name} knows a shorter way, and joins the chase at "{place}".')


def _noted(scenario: Scenario, *notes: str) -> Scenario:
    return evolve(scenario, notes=" ".join(filter(None, (scenario.notes, *notes))))
