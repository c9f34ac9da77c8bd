"""The text of the solo screens: a character's card, past results and the state of a night."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from chase.engine.actions import action_kinds
from chase.engine.units import units
from chase.play.solo.night import (
    CHASES,
    LEVELS,
    LOSSES,
    STRAIN,
    THINGS,
    Boon,
    Difficulty,
    Night,
    Passage,
)
from chase.report.formatting import counted, familiar, inside, length, listed, sentence
from chase.report.narration import filled
from chase.report.phrase_book import phrases
from chase.report.text_styles import TextStyles
from chase.scenario.model import Runner, Style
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
_HOURS = ("Dusk", "Late evening", "Past midnight", "The last hour of dark")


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
    abilities = [f"{name} {rating}%" for name, rating in sheet.skills.items()]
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


def difficulty_words(difficulty: Difficulty) -> str:
    style, odds = LEVELS[difficulty]
    return f"The other side {_PLAYS[style]}, and your odds start near {odds}%."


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


def hour(night: Night) -> str:
    """The heading for the current stage of a night."""
    if night.over:
        return "Dawn" if night.won else "The end of the night"
    return f"{_HOURS[len(night.results)]}: chase {len(night.results) + 1} of {CHASES}"


def standing(night: Night, ink: TextStyles) -> Iterator[Text]:
    """The lines shown between chases: the story, the results, health and items."""
    yield Text(_story(night), "bold")
    yield Text()
    for result in night.results:
        hurt = f", and cost {result.hurt} hp" if result.hurt > 0 else ""
        mark = ("✓ ", ink.good) if result.won else ("✗ ", ink.bad)
        yield Text.assemble(
            mark, result.title, (f": {'won' if result.won else 'lost'}{hurt}", ink.faint)
        )
    if not night.over:
        yield Text(f"\n{_health(night)}\n{things(night)}\n{_stakes(night)}")


def things(night: Night) -> str:
    held = listed([action_kinds()[name].item.lower() for name in night.kit if name in THINGS])
    return f"You have {held}: press i in a chase." if held else "You have nothing left to use."


def passage_line(night: Night, passage: Passage, place: str, ink: TextStyles) -> Text:
    if passage.boon is Boon.SEARCH:
        thing = action_kinds()[passage.thing]
        action, gain = f"Stop for {thing.item.lower()}", thing.rule
    elif passage.boon is Boon.REST:
        action, gain = "Bind your wounds", "Full hit points, and no more penalty."
    else:
        action, gain = "Press on at once", "No time lost."
    return Text.assemble(
        (f"{action}, then {inside(place)}", "bold"),
        (f"\n    {gain} Odds near {night.odds(passage)}%.", ink.faint),
    )


def _health(night: Night) -> str:
    ours, theirs = (
        f"{signed(STRAIN * wounds)} on every roll"
        for wounds in (night.wounds, night.nemesis_wounds)
    )
    foe = f" {sentence(familiar(night.nemesis.name))} is at {theirs}, but warier."
    hp = f"{night.hp} of {night.full_hp} hp" + (f", and {ours}" if night.wounds else "")
    return f"{hp}.{foe}" if night.nemesis_wounds else f"{hp}."


def _stakes(night: Night) -> str:
    if len(night.results) == CHASES - 1:
        return "The next chase is the last, and it must be won."
    if night.losses == LOSSES - 1:
        return "One more lost chase ends the night."
    return "You can afford to lose one chase, but not the last."


def _story(night: Night) -> str:
    if night.over:
        turn = "dawn" if night.won else "lost" if night.hp else "broken"
    else:
        turn = "won" if night.results and night.results[-1].won else "slipped"
    lines = phrases()["night" if night.flees else "hunt"][turn]
    line = lines[(night.seed + len(night.results)) % len(lines)]
    return filled(line, who=familiar(night.hero.name), foe=familiar(night.nemesis.name))
