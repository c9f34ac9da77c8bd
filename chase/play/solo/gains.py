"""What a solo character can gain between chases: things, psionics, spells and knacks."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from attrs import evolve, frozen

from chase.engine.actions import action_kinds
from chase.play.solo.powers import FLIGHT, fitted, on_foe, on_self
from chase.scenario.model import Power, Runner
from rules.pace import with_speed
from rules.sheet import Vision
from rules.wind import starting_wind

ITEMS = ("flare", "wind", "coin", "stone")
"""The things that are actions of their own, and not powers."""
_NEVER_OFFERED = "coin"
"""A night may begin with it. As a pick it would nearly always be the right one."""
_MORE_BALANCE = 15


class Sort(StrEnum):
    """A thing works once, a psionic or a spell once in every chase, and a knack all the time."""

    THING = "thing"
    PSIONIC = "psionic"
    SPELL = "spell"
    KNACK = "knack"


@frozen
class Gain:
    """It is a power, a change to the sheet, or else one of the `ITEMS`."""

    sort: Sort
    name: str
    power: Power | None = None
    change: Callable[[Runner], Runner] | None = None
    does: str = ""
    """What it does, unless its power says so."""


def _power(sort: Sort, power: Power) -> Gain:
    return Gain(sort, power.name, power)


def _item(name: str) -> Gain:
    kind = action_kinds()[name]
    return Gain(Sort.THING, kind.item, does=kind.rule)


def _more_wind(sheet: Runner) -> Runner:
    fitter = evolve(sheet, pe=4 * (starting_wind(sheet) + 2))
    return fitter if starting_wind(fitter) > starting_wind(sheet) else sheet


def _more_balance(sheet: Runner) -> Runner:
    balance = min(98, sheet.skills.get("balance", 0) + _MORE_BALANCE)
    return evolve(sheet, skills={**sheet.skills, "balance": balance})


GAINS = {
    **{name: _item(name) for name in ITEMS},
    "smoke": _power(
        Sort.THING,
        on_foe("A smoke canister", "It rolls, hissing.", 2, vision=Vision.BLIND, lasts=3),
    ),
    "pepper": _power(
        Sort.THING,
        on_foe("Pepper spray", "Most of it goes where it was meant to.", 1.25, save=16, lose=2),
    ),
    "adrenaline": _power(
        Sort.THING, on_self("Adrenaline", "The needle is the worst part.", spd="x2", lasts=1)
    ),
    "marbles": _power(
        Sort.THING,
        on_foe("A bag of marbles", "They go everywhere.", 4, bonus=-40, lasts=5),
    ),
    "sense": _power(
        Sort.PSIONIC,
        on_self("Sixth sense", "Each step is known before it is taken.", bonus=30, lasts=2),
    ),
    "shove": _power(
        Sort.PSIONIC,
        on_foe("Telekinetic shove", "The air between them flexes.", 1.5, save=13, lose=1),
    ),
    "dread": _power(
        Sort.PSIONIC,
        on_foe("Dread", "For a moment the fear goes the other way.", 2, bonus=-30, lasts=3),
    ),
    "levitate": _power(
        Sort.PSIONIC, on_self("Levitate", "The ground lets go.", chance=70, fly=FLIGHT, lasts=1)
    ),
    "fleet": _power(
        Sort.SPELL,
        on_self("Fleet feet", "The word tastes of cold air.", spd="x1.5", lasts=1),
    ),
    "leaden": _power(
        Sort.SPELL,
        on_foe("Leaden step", "The footfalls turn heavy.", 2, spd="x0.5", lasts=1),
    ),
    "stride": Gain(
        Sort.KNACK, "A longer stride", change=lambda it: with_speed(it, "+2"), does="+2 Spd."
    ),
    "lungs": Gain(
        Sort.KNACK, "Deep lungs", change=_more_wind, does="Two more points of wind, up to five."
    ),
    "feet": Gain(
        Sort.KNACK,
        "Sure feet",
        change=_more_balance,
        does=f"+{_MORE_BALANCE}% to Balance, which can save you from a fall.",
    ),
    "eyes": Gain(
        Sort.KNACK,
        "Cat’s eyes",
        change=lambda it: evolve(it, vision=Vision.NIGHT_VISION),
        does="You see in the dark as if by day.",
    ),
}
"""By the names that a stored night knows them by."""


def equipped(hero: Runner, kit: Iterable[str]) -> Runner:
    """The hero with the powers and knacks of these gains."""
    sheet = hero
    for gain in (GAINS[name] for name in kit):
        if gain.power:
            sheet = evolve(sheet, powers=(*sheet.powers, fitted(gain.power, hero)))
        elif gain.change:
            sheet = gain.change(sheet)
    return sheet


def new_to(hero: Runner, kit: Iterable[str]) -> list[str]:
    """The gains that could be offered: those that would give the hero something new."""
    powers, held = {power.name.casefold() for power in hero.powers}, {*kit, _NEVER_OFFERED}
    return [
        name
        for name, gain in GAINS.items()
        if name not in held and gain.name.casefold() not in powers
        if not gain.change or gain.change(hero) != hero
    ]
