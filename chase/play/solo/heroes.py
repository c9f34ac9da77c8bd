"""The characters of solo play: rolling one up, and listing them."""

from collections.abc import Collection, Iterable
from itertools import count

from attrs import evolve

from chase.planning.generating.pick_runners import recast
from chase.play.dice import thrown
from chase.scenario.model import Runner, Side
from rules.check import Dice
from rules.sheet import Vision

USUAL_HP = 12
_NAMES = "Alma Bram Cleo Dev Edda Farid Gil Hana Ines Jonas Kit Lupe Milo Nadia Otis Pia Rafe Wren"
_SKILLS = (("climbing", "swimming"),) * 2 + (("climbing",), ("swimming",))
_SURE_FOOTED = (("balance", "climbing"), ("balance", "swimming"))
"""Kept to one in three, since Sense of Balance makes flat out nearly always right."""


def rolled_up(seed: int, taken: Collection[str] = ()) -> Runner:
    """A random character, with a name that is not among `taken`.

    It has 3d6 for P.S. and P.P., 3d6 + 6 for Spd, a skill or two, and perhaps a flashlight.
    """
    numbers = iter(range(20))

    def roll(dice: int, sides: int) -> int:
        return thrown(Dice(dice, sides), seed, next(numbers))

    names, skills = _free_names(taken), (_SKILLS + _SURE_FOOTED)[roll(1, 6) - 1]
    return Runner(
        name=names[roll(1, len(names)) - 1],
        notes="Rolled up tonight.",
        ps=roll(3, 6),
        pp=roll(3, 6),
        spd=roll(3, 6) + 6,
        level=roll(1, 4),
        actions=3 + roll(1, 2),
        perception=roll(1, 4) - 1,
        vision=Vision.FLASHLIGHT if roll(1, 3) > 1 else Vision.NORMAL,
        skills={skill: 35 + 5 * roll(2, 4) for skill in skills},
        hp=6 + roll(2, 6),
    )


def _free_names(taken: Collection[str]) -> list[str]:
    """The names not yet taken. When all are, they go round again as "Alma 2" and so on."""
    rounds = ([f"{name} {n}" if n > 1 else name for name in _NAMES.split()] for n in count(1))
    return next(filter(None, ([name for name in names if name not in taken] for names in rounds)))


def distinct(sheets: Iterable[Runner]) -> list[Runner]:
    """Each character once, whichever side it has played. Namesakes with other figures all stay."""
    kept: list[Runner] = []
    for sheet in sheets:
        if all(_figures(sheet) != _figures(other) for other in kept if other.name == sheet.name):
            kept.append(sheet)
    return kept


def _figures(sheet: Runner) -> Runner:
    """The sheet without what playing a night adds to it or takes from it."""
    return evolve(on_side(on_side(sheet, Side.PURSUER), Side.QUARRY), hp=sheet.hp or USUAL_HP)


def on_side(sheet: Runner, side: Side) -> Runner:
    """The sheet moved to `side`, and still drawn as the same figure."""
    return evolve(recast(side, sheet), look=sheet.figure)
