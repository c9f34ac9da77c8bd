"""The reason behind each number on the chase screen."""

from collections.abc import Iterator

from rich.padding import Padding
from rich.text import Text

from chase.play.gaps import nearest_foe
from chase.play.prompts import Choosing
from chase.report.choice_text import ChoiceText, offers
from chase.report.formatting import inside, length, percent
from chase.report.log_entries import ChaseLog
from chase.report.odds_display import OddsDisplay
from chase.report.rule_text import check_name, needs, the_sum
from chase.report.text_styles import TextStyles
from chase.scenario.model import Side
from rules.figures import figure
from rules.pace import MELEE, Pace, action_seconds


def why(log: ChaseLog, odds: OddsDisplay, ink: TextStyles) -> Iterator[Text | Padding]:
    """The rule and sums of each choice, each runner's stride, and how the odds were found."""
    game, listed = log.game, []
    if isinstance(prompt := game.prompt(), Choosing) and log.sight(game.cursor).shows_sheet(
        prompt.runner
    ):
        listed = offers(game.referee, game.chase, prompt.runner, log.metres)
    for number, offer in enumerate(listed, 1):
        if offer.rule or offer.checks:
            yield from _offer(number, offer, ink)
    yield Text("Strides and gaps", "bold")
    yield from map(Text, _runners(log))
    if odds.method:
        yield Text("\nThe odds", "bold")
        yield Text(odds.method)


def _offer(number: int, offer: ChoiceText, ink: TextStyles) -> Iterator[Text | Padding]:
    figures = ", ".join(filter(None, (offer.route, offer.amount, offer.odds)))
    yield Text.assemble((f"{number} {offer.name}", "bold"), f": {figures}")
    yield Text(offer.rule)
    if (rule := offer.choice.kind.rule) not in offer.rule:
        yield Text(rule, ink.faint)
    for check in offer.checks:
        chance = "" if check.target is None else f" ({percent(float(check.chance))})"
        words = f"  {check_name(check)}: {needs(check)}{chance}"
        yield Text(words, ink.accent)
        if check.terms:
            yield Padding(Text(the_sum(check), ink.faint), (0, 0, 0, 4))
    yield Text(f"{offer.warning}\n".lstrip(), ink.bad) if offer.failure else Text()


def _runners(log: ChaseLog) -> Iterator[str]:
    game, sight = log.game, log.sight(log.game.cursor)
    sheets, pace = game.scenario.runners, game.scenario.pace
    for runner in sight.runners:
        sheet = sheets[runner]
        if not sight.shows_sheet(runner):
            continue
        rate = f"Spd {figure(sheet.speed)} × {MELEE} ft ÷ {sheet.actions} actions"
        if pace is Pace.ADND:
            rate = f"move {figure(sheet.movement)}″ × 3 ft"
        stride, every = game.referee.courses[runner].stride, figure(action_seconds(sheet, pace))
        words = f"{sheet.name} strides {length(stride, log.metres)} every {every} s ({rate})"
        if sheet.side is Side.QUARRY and (foe := nearest_foe(sight, runner)):
            way = "ahead of" if foe[1] >= 0 else "behind"
            apart = length(abs(foe.lead), log.metres)
            words += f", and is {apart} {way} {inside(sheets[foe[0]].name)}"
        yield f"{words}."
    yield (
        "A gap is how far the pursuer must go, by a way open to it, to reach the quarry. On"
        " different routes, it is how much further the pursuer has to where they join."
    )
