"""The text of the solo screens: a character's card, the difficulty and past results."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from chase.engine.units import units
from chase.play.solo.night import (
    CHASES,
    LEVELS,
    Difficulty,
    Night,
    first_odds,
)
from chase.report.formatting import counted, familiar, length, sentence
from chase.report.text_styles import TextStyles
from chase.scenario.model import Runner, Side, Style
from rules.bts.leaping import power_leap
from rules.figures import figure, signed
from rules.pace import Pace, stride
from rules.sheet import Vision

_PLAYS = {
    Style.RECKLESS: "is rash",
    Style.SENSIBLE: "keeps its head",
    Style.BEST: "plays perfectly",
}
RULES = f"A night is {CHASES} chases. You can lose one, but not the last."


def card(sheet: Runner, ink: TextStyles, metres: bool) -> Iterator[Text]:
    """The lines that sum up a character's sheet."""
    yield Text(sheet.name, ink.of(sheet.side))
    if sheet.notes:
        yield Text(sheet.notes, "italic")
    yield Text(
        f"P.S. {sheet.physical_strength}  P.P. {sheet.physical_prowess}  Spd {figure(sheet.speed)}"
        f"  Per. {signed(sheet.perception)}"
    )
    far, high = (
        length(units(stride(sheet, Pace.BTS)), metres),
        length(units(power_leap(sheet).up), metres),
    )
    yield Text(f"{sheet.actions} actions of {far}; leaps {high}")
    abilities = [f"{name} {rating}%" for name, rating in sheet.skills.items() if rating]
    traits = {
        sheet.vision.replace("-", " "): sheet.vision is not Vision.NORMAL,
        "cross-country": sheet.cross_country,
        f"dodge {sheet.dodge}%": sheet.dodge,
        f"dodge {signed(sheet.dodge_bonus or 0)}": sheet.dodge_bonus is not None,
        f"flies at Spd {sheet.fly}": sheet.fly,
        f"Horror Factor {sheet.horror_factor}": sheet.horror_factor,
        "cannot climb": sheet.climb == 0,
        "cannot swim": sheet.swim == 0,
    }
    abilities += [trait for trait, applies in traits.items() if applies]
    yield Text(sentence(", ".join(abilities)), ink.faint)


def difficulty_words(difficulty: Difficulty, side: Side) -> str:
    style, odds = LEVELS[difficulty][0], first_odds(difficulty, side)
    return f"The other side {_PLAYS[style]}, and the first chase is built for odds of {odds}%."


def record(nights: Sequence[Night], who: str) -> str:
    """The nights and chases won, in all and as the character named `who`."""
    if not (played := [night for night in nights if night.results]):
        return ""

    def tally(some: list[Night]) -> str:
        results = [result for night in some for result in night.results]
        ended = [night for night in some if night.over]
        whole = f"{sum(night.won for night in ended)} of {counted(len(ended), 'night')} and "
        chases = f"{sum(result.won for result in results)} of {counted(len(results), 'chase')}"
        return whole + chases if ended else chases

    theirs = [night for night in played if night.hero.name == who]
    apart = f" As {familiar(who)}: {tally(theirs)}." if 0 < len(theirs) < len(played) else ""
    return f"You have won {tally(played)}.{apart}"
