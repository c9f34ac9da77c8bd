"""The data for the calculator's chart: each system's chance against the obstacle's size."""

from fractions import Fraction
from functools import lru_cache, partial

from attrs import frozen

from chase.report.jumps.question import Question
from rules.figures import Number
from rules.jump import Jump, JumpSystem, descend
from rules.reach import resized
from rules.sheet import Sheet
from rules.systems import SYSTEMS

# Each divides into four or five round steps.
_SPANS = (4, 8, 12, 16, 20, 24, 32, 40, 60, 80, 120, 200, 400, 800, 1600)
_TITLES = {
    "width": "Chance of clearing each width",
    "wall": "Chance of clearing each height",
    "rise": "Chance of getting up each height",
    "drop": "Chance of landing unhurt from each height",
}


@frozen
class Curves:
    """Each system's chance at each size in `feet`. `asked` is the obstacle's own size."""

    title: str
    asked: Number
    feet: list[Fraction]
    chances: dict[str, list[Fraction]]


def curves(question: Question, steps: int) -> Curves:
    """Sample the chances as the obstacle grows from 0 to a size that no system can jump."""
    jump = question.jump
    measure = next((name for name in _TITLES if getattr(jump, name)), "width")
    asked = getattr(jump, measure)

    chance = partial(_chance, question.sheet, resized(jump, measure, Fraction(0)), measure)

    def hopeless(span: int) -> bool:
        return span > asked and not any(chance(s, Fraction(span)) for s in SYSTEMS.values())

    span = next(filter(hopeless, _SPANS), None) or next(s for s in _SPANS if s > asked)
    feet = [Fraction(span * step, steps) for step in range(steps + 1)]
    systems = {name: SYSTEMS[name] for name in question.systems}
    return Curves(
        _TITLES[measure],
        asked,
        feet,
        {name: [chance(system, far) for far in feet] for name, system in systems.items()},
    )


@lru_cache(maxsize=4096)
def _chance(sheet: Sheet, like: Jump, measure: str, system: JumpSystem, feet: Fraction) -> Fraction:
    """Cached, since typing the obstacle's size moves only the chart's mark."""
    if measure == "drop":
        return descend(system, sheet, feet, like.landing).chance
    return system.attempt(sheet, resized(like, measure, feet)).chance
