"""The text of the screen between a solo night's chases: the story so far, and the options."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from chase.play.solo.gains import GAINS, Sort
from chase.play.solo.nemeses import lessons_of
from chase.play.solo.night import CHASES, LOSSES, ROAD, STRAIN, Boon, Night, Passage
from chase.play.solo.powers import fitted
from chase.report.formatting import counted, familiar, inside, listed, percent, sentence
from chase.report.narration import filled
from chase.report.phrase_book import phrases
from chase.report.power_text import power_words
from chase.report.text_styles import TextStyles
from rules.bts.rolls import saving_throw
from rules.figures import signed

_HOURS = ("Dusk", "Late evening", "Past midnight", "The last hour")
_HOW_OFTEN = {
    Sort.THING: "once",
    Sort.PSIONIC: "each chase",
    Sort.SPELL: "each chase",
    Sort.KNACK: "all night",
}
_BAR = 12


def hour(night: Night) -> str:
    """The heading for the current stage of a night."""
    if night.over:
        return "Dawn" if night.won else "The end of the night"
    return f"{_HOURS[len(night.results)]}: chase {len(night.results) + 1} of {CHASES}"


def captions(night: Night, next_place: str, ink: TextStyles) -> Table:
    """A caption for each chase, to go under its quarter of the night's picture."""
    cells = [
        Text(f"{'✓' if it.won else '✗'} {it.title}", ink.good if it.won else ink.bad)
        for it in night.results
    ]
    cells += [] if night.over else [Text(f"▶ {next_place}", "bold")]
    cells += [Text(words, ink.faint) for words in _HOURS[len(cells) :]]
    grid = Table.grid(expand=True)
    for _ in cells:
        grid.add_column(ratio=1, justify="center", no_wrap=True, overflow="ellipsis")
    grid.add_row(*cells)
    return grid


def standing(
    night: Night, nights: Sequence[Night], ink: TextStyles, metres: bool
) -> Iterator[Text]:
    """The story, what is known of the nemesis, and how the hero is. `nights` are all the rest."""
    foe, lessons = night.nemesis, lessons_of(night.nemesis)
    met = (it for it in (night, *nights) if it.nemesis.name == foe.name)
    wins = sum(result.won for it in met for result in it.results)
    if night.results:
        hurt = night.results[-1].hurt
        yield Text.assemble((_story(night), "italic"), f" That cost you {hurt} hp." * (hurt > 0))
        if night.results[-1].won and wins <= len(lessons):
            yield Text.assemble(("You have learned: ", ink.accent), lessons[wins - 1])
    else:
        aim = "is after you" if night.flees else "is your quarry"
        yield Text.assemble((sentence(foe.name), ink.of(foe.side)), f" {aim}.")
        if foe.horror_factor:
            chance = percent(
                1
                - float(
                    saving_throw(night.hero, foe.horror_factor, "", night.hero.horror_save).chance
                )
            )
            words = f"As it appears, you have a {chance} chance of losing an action."
            yield Text.assemble((f"Horror Factor {foe.horror_factor}: ", ink.accent), words)
        for power in foe.powers:
            words = power_words(power, metres, familiar(foe.name), "you", exact=not night.flees)
            times = "once" if power.uses == 1 else f"{power.uses} times"
            yield Text.assemble((f"{power.name}, {times} a chase: ", ink.accent), words)
        for lesson in lessons[:wins]:
            yield Text.assemble(("You know: ", ink.accent), lesson)
        if not wins:
            yield Text("Win a chase, and you will learn something about your nemesis.", ink.faint)
    if not night.over:
        yield Text()
        yield Text.assemble(_health(night, ink), "  ", (_stakes(night), ink.faint))
        yield Text(kit(night))


def kit(night: Night) -> str:
    held = listed([_in_a_sentence(name) for name in night.kit])
    return f"You have {held}." if held else "You have nothing left to use."


def passage_line(night: Night, passage: Passage, ink: TextStyles, metres: bool) -> Table:
    """An option as its name, how long it lasts, and what it does."""
    if passage.boon is Boon.SEARCH:
        gain = GAINS[passage.thing]
        name, lasts, does = gain.name, _HOW_OFTEN[gain.sort], gain.does
        if gain.power:
            does = power_words(fitted(gain.power, night.hero), metres, "you", "the foe")
    elif passage.boon is Boon.REST:
        name, lasts, does = "Bind your wounds", "now", "Full hit points, and no wounds."
    elif passage.boon is Boon.HURRY:
        more = counted(ROAD)
        name, lasts = "A better road", "next chase"
        does = (
            f"You start {more} further ahead." if night.flees else f"You start up to {more} sooner."
        )
    else:
        name, lasts, does = "Run" if night.flees else "Give chase", "", ""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=17, style="bold")
    grid.add_column(width=10, style=ink.faint)
    grid.add_row(Text(name), lasts, Text(does))
    return grid


def _in_a_sentence(name: str) -> str:
    gain = GAINS[name]
    return gain.name.lower() if gain.sort is Sort.THING else inside(gain.name)


def _health(night: Night, ink: TextStyles) -> Text:
    left = -(-_BAR * night.hp // night.full_hp)
    words = f" {night.hp} of {night.full_hp} hp"
    if night.wounds:
        words += f", {counted(night.wounds, 'wound')}: {signed(STRAIN * night.wounds)} on rolls"
    bar = ("█" * left, ink.bad if night.wounds else ink.good), ("░" * (_BAR - left), ink.faint)
    return Text.assemble(*bar, words, ".")


def _stakes(night: Night) -> str:
    if len(night.results) == CHASES - 1:
        return "You must win this one."
    if night.losses == LOSSES - 1:
        return "You cannot lose another."
    return "You may lose one chase, but not the last."


def _story(night: Night) -> str:
    if night.over:
        turn = "dawn" if night.won else "lost" if night.hp else "broken"
    else:
        turn = "won" if night.results[-1].won else "slipped"
    lines = phrases()["night" if night.flees else "hunt"][turn]
    line = lines[(night.seed + len(night.results)) % len(lines)]
    return filled(line, who=familiar(night.hero.name), foe=familiar(night.nemesis.name))
