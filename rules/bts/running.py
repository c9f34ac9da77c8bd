"""How fast a runner can go with no roll, and the rolls for going faster."""

from fractions import Fraction

from rules.bts.light import as_seen, unseen_penalty
from rules.bts.rolls import VERY_WET, base_target, percentage, skill, weather_penalty
from rules.check import Check, Term
from rules.conditions import Conditions, Light, Terrain, Weather
from rules.figures import HALF
from rules.sheet import Sheet, Vision

WHOLE, QUARTER, EIGHTH = Fraction(1), Fraction(1, 4), Fraction(1, 8)

PERCEPTION_LASTS = 300
"""How many feet of one piece a Perception roll is good for."""


def weather_share(weather: Weather) -> Fraction:
    return WHOLE if weather is Weather.DRY else QUARTER if weather in VERY_WET else HALF


def terrain_share(sheet: Sheet, terrain: Terrain) -> Fraction:
    if terrain is Terrain.DENSE:
        return HALF if sheet.cross_country else QUARTER
    return HALF if terrain is Terrain.OBSTRUCTED else WHOLE


def darkness_share(sheet: Sheet, light: Light) -> Fraction:
    if as_seen(light, sheet.vision) is not Light.BLACK:
        return WHOLE
    return QUARTER if sheet.vision is Vision.FLASHLIGHT else EIGHTH


def safe_share(sheet: Sheet, ground: Conditions) -> tuple[Fraction, str]:
    """The fraction of a stride that needs no roll, and the name of what limits it."""
    return min(
        (terrain_share(sheet, ground.terrain), f"{ground.terrain} terrain"),
        (weather_share(ground.weather), ground.weather.cause),
        (darkness_share(sheet, ground.light), as_seen(ground.light, sheet.vision).words),
        key=lambda cause: cause[0],
    )


def running(sheet: Sheet, ground: Conditions, *, seen: bool, double_on_clear: bool = True) -> Check:
    """The roll not to fall when running flat out. `seen` is whether Perception passed."""
    doubled = (
        double_on_clear
        and ground.terrain is Terrain.CLEAR
        and as_seen(ground.light, sheet.vision) is not Light.BLACK
    )
    return percentage(
        "running",
        sheet,
        base_target(sheet),
        Term(2 if doubled else 1, "on clear ground", times=True),
        weather_penalty(ground.weather),
        *(() if seen else (unseen_penalty(ground.light, sheet.vision),)),
        Term(ground.modifier, "for this ground"),
    )


def balance(sheet: Sheet, weather: Weather) -> Check | None:
    """The Balance roll to save a failed running roll, or None without that skill."""
    return skill(sheet, "balance", Term(-10 if weather in VERY_WET else 0, f"for {weather.cause}"))
