"""Solo play in words: a character's card, the record, and how the night stands."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from chase.engine.units import units
from chase.play.solo.kit import THINGS
from chase.play.solo.night import CHASES, LEVELS, STRAIN, Boon, Difficulty, Night, Passage
from chase.report.inks import Inks
from chase.report.measures import counted, familiar, inside, length, listed, sentence
from chase.report.narration import filled, phrases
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
_HOURS = ("Dusk", "Late evening", "Past midnight", "The last hour of dark")


def card(sheet: Runner, ink: Inks) -> Iterator[Text]:
    yield Text(sheet.name, ink.of(sheet.side))
    if sheet.notes:
        yield Text(sheet.notes, "italic")
    yield Text(
        f"P.S. {sheet.physical_strength}  P.P. {sheet.physical_prowess}  Spd {figure(sheet.speed)}"
        f"  Per. {signed(sheet.perception)}"
    )
    far, high = length(units(stride(sheet, Pace.BTS))), length(units(power_leap(sheet).up))
    yield Text(f"{sheet.actions} actions of {far}; leaps {high}")
    knacks = [f"{name} {rating}%" for name, rating in sheet.skills.items()]
    knacks += [sheet.vision.replace("-", " ")] * (sheet.vision is not Vision.NORMAL)
    knacks += ["cross-country"] * sheet.cross_country + [f"dodge {sheet.dodge}%"] * bool(
        sheet.dodge
    )
    knacks += ["cannot climb"] * (sheet.climb == 0) + ["cannot swim"] * (sheet.swim == 0)
    yield Text(sentence(", ".join(knacks)), ink.faint)


def difficulty_words(difficulty: Difficulty) -> str:
    style, odds = LEVELS[difficulty]
    return f"The other side {_PLAYS[style]}, and your odds start near {odds}%."


def record(nights: Sequence[Night], who: str) -> str:
    if not (played := [night for night in nights if night.results]):
        return f"A night is {CHASES} chases. You can lose one, but not the last."

    def tally(some: list[Night]) -> str:
        results = [result for night in some for result in night.results]
        ended = [night for night in some if night.over]
        return (
            f"{sum(night.won for night in ended)} of {counted(len(ended), 'night')} and"
            f" {sum(result.won for result in results)} of {counted(len(results), 'chase')} won"
        )

    theirs = [night for night in played if night.hero.name == who]
    return f"Your record: {tally(played)}." + (
        f" As {inside(who)}: {tally(theirs)}." * bool(theirs)
    )


def hour(night: Night) -> str:
    if night.over:
        return "Dawn" if night.won else "The end of the night"
    return f"{_HOURS[len(night.results)]}: chase {len(night.results) + 1} of {CHASES}"


def standing(night: Night, ink: Inks) -> Iterator[Text]:
    yield Text(_story(night), "bold")
    yield Text()
    for result in night.results:
        hurt = f", and cost {result.hurt} hp" if result.hurt > 0 else ""
        mark = ("✓ ", ink.good) if result.won else ("✗ ", ink.bad)
        yield Text.assemble(
            mark, result.title, (f": {'won' if result.won else 'lost'}{hurt}", ink.faint)
        )
    if not night.over:
        strain = f", {signed(STRAIN * night.wounds)} on every roll" * bool(night.wounds)
        things = listed([THINGS[name].title.lower() for name in night.kit if name in THINGS])
        yield Text(
            f"\n{night.hp} of {night.full_hp} hp{strain}. You have {things or 'nothing left'}."
        )


def passage_line(night: Night, passage: Passage, place: str, ink: Inks) -> Text:
    if passage.boon is Boon.SEARCH:
        thing = THINGS[passage.thing]
        deed, gain = f"Stop for {thing.title.lower()}", f"{thing.help}."
    elif passage.boon is Boon.REST:
        deed, gain = "Bind your wounds", "Full hit points, and no more penalty."
    else:
        deed, gain = "Press on at once", "No time lost."
    return Text.assemble(
        (f"{deed}, then {inside(place)}", "bold"),
        (f"\n    {gain} Odds near {night.odds(passage)}%.", ink.faint),
    )


def _story(night: Night) -> str:
    if night.over:
        turn = "dawn" if night.won else "lost" if night.hp else "broken"
    else:
        turn = "won" if night.results and night.results[-1].won else "slipped"
    line = phrases()["night"][turn][not night.flees]
    return filled(line, who=familiar(night.hero.name), foe=familiar(night.nemesis.name))
