"""The checks that a generated chase should pass, and by how much one fails them."""

from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve, frozen

from chase.planning.generating.trial_run import TrialRun
from chase.scenario.model import Scenario

TOLERANCE = Fraction(5, 100)
DECISIONS = (10, 16)
_FEWEST_FLAT_OUT = 3
_MARGIN = Fraction(7, 100)
_FREE_WIN = Fraction(9, 10)
"""Best play may take away at most this share of the danger, unless the gain is small."""
_SMALL_GAIN = Fraction(1, 5)


def margin_for(escape: Fraction) -> Fraction:
    """How far `best` must beat `careful` and `reckless`. It is less near 0% and 100%."""
    return min(_MARGIN, min(escape, 1 - escape) * 2 / 5)


def has_enough_choices(trial_run: TrialRun) -> bool:
    """Whether a run has enough flat-out moves, and neither too few nor too many decisions."""
    fewest, most = DECISIONS
    return trial_run.flat_out >= _FEWEST_FLAT_OUT and fewest <= trial_run.decisions <= most


@frozen(kw_only=True)
class Generated:
    """A chase, with the quarry's exact chance of escape in each style from a sensible pursuer."""

    scenario: Scenario
    asked: Fraction
    decisions: Fraction
    sensible: Fraction
    careful: Fraction
    reckless: Fraction
    best: Fraction

    @property
    def margin(self) -> Fraction:
        return self.best - max(self.careful, self.reckless)

    @property
    def flaws(self) -> tuple[Fraction, Fraction, Fraction]:
        """By how much it fails each check: the odds, choices that matter, and no free win."""
        too_easy = self.best - self.asked - max(_SMALL_GAIN, (1 - self.asked) * _FREE_WIN)
        off = abs(self.sensible - self.asked) - TOLERANCE
        none = Fraction(0)
        return max(none, off), max(none, margin_for(self.asked) - self.margin), max(none, too_easy)

    def summary(self) -> str:
        return (
            f"From a sensible pursuer: sensible play escapes {percent(self.sensible)},"
            f" careful {percent(self.careful)}, reckless {percent(self.reckless)},"
            f" best {percent(self.best)}."
        )

    def shortfalls(self) -> Iterator[str]:
        off, slight, _ = self.flaws
        if off:
            yield (
                f"No chase was found with {percent(self.asked)} to escape for these two;"
                f" the nearest has {percent(self.sensible)}."
            )
        if slight:
            yield (
                "Choices matter less than usual here: best play is only"
                f" {float(self.margin * 100):.1f} points ahead of one fixed habit."
            )


def percent(chance: Fraction | float) -> str:
    return f"{round(chance * 100)}%"


def noted(scenario: Scenario, *notes: str) -> Scenario:
    """The scenario with these sentences added to its notes."""
    return evolve(scenario, notes=" ".join(filter(None, (scenario.notes, *notes))))
