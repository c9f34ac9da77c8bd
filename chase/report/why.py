"""The reason behind each number on the chase screen."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from attrs import evolve
from rich.padding import Padding
from rich.text import Text

from chase.engine.action import Choice, ChoiceKey
from chase.engine.roll_tree import rolls_in
from chase.engine.state import Status
from chase.play.gaps import nearest_foe
from chase.play.other_actions import other_actions
from chase.play.prompts import Choosing
from chase.play.visibility import Sight
from chase.report.changes import gives, time_left
from chase.report.choice_stakes import offers_as_seen
from chase.report.choice_text import ChoiceText
from chase.report.formatting import inside, length, percent
from chase.report.log_entries import ChaseLog
from chase.report.log_text import passage
from chase.report.odds_display import OddsDisplay
from chase.report.rule_text import action_name, check_name, needs, sum_as_seen
from chase.report.text_styles import TextStyles
from chase.scenario.model import Side
from rules.figures import figure, signed
from rules.pace import MELEE, Pace, action_seconds

_MOST_NAMES = 4
_LAST_ACTIONS = 3


def why(log: ChaseLog, odds: OddsDisplay, ink: TextStyles) -> Iterator[Text | Padding]:
    """The rules and sums of each choice and the last actions, the strides, and the odds' method."""
    game, sight = log.game, log.sight(log.game.cursor)
    if isinstance(prompt := game.prompt(), Choosing) and sight.shows_sheet(prompt.runner):
        listed = offers_as_seen(game.referee, sight, prompt.runner, log.metres)
        for offer in listed:
            if offer.rule or offer.checks or offer.note:
                yield from _offer(offer, sight, prompt.runner, ink)
        yield from _others(log, prompt.runner, [offer.choice.key for offer in listed], ink)
    yield from _last_actions(log, ink)
    yield Text("Strides and gaps", "bold underline")
    yield from map(Text, _runners(log))
    if odds.method:
        yield Text.assemble("\n", ("The odds", "bold underline"))
        yield Text(f"{odds.method}\n\n{odds.column_method}".rstrip())


def _last_actions(log: ChaseLog, ink: TextStyles) -> Iterator[Text | Padding]:
    """The latest actions with all their sums and rules, which the log gives only once."""
    actions = list(islice((entry for entry in log.latest() if entry.heading), _LAST_ACTIONS))
    told: set[str] = set()
    if actions:
        yield Text("The last actions", "bold underline")
    for entry in reversed(actions):
        rules = [rule for rule in log.rules(entry.number).values() if rule not in told]
        told.update(rules)
        bare = evolve(entry, story="", setting=(), aloud=(), notes=(), rule=" ".join(rules))
        for indent, text in passage(bare, ink):
            yield Padding(text, (0, 0, 0, 2 * indent)) if indent else text
        yield Text()


def _offer(
    offer: ChoiceText, sight: Sight, runner: int, ink: TextStyles
) -> Iterator[Text | Padding]:
    wind = f"{signed(offer.wind)} wind" if offer.wind else ""
    route = f"{offer.route} ({offer.route_facts})" if offer.route else ""
    figures = ", ".join(filter(None, (route, offer.amount, offer.odds, offer.gain, wind)))
    yield Text.assemble((f"{offer.key} {offer.name}", "bold"), f": {figures}")
    yield Text(offer.rule)
    if (rule := offer.choice.kind.rule) not in offer.rule:
        yield Text(rule, ink.faint)
    yield from _checks(offer.choice, sight, runner, ink)
    yield Text(f"{offer.warning}\n".lstrip(), ink.bad) if offer.warning else Text()


def _others(
    log: ChaseLog, runner: int, told: list[ChoiceKey], ink: TextStyles
) -> Iterator[Text | Padding]:
    """The actions that the track does not call for. Those that share a rule are told together."""
    sight, by_rule = log.sight(log.game.cursor), defaultdict(list)
    for kind, choice in other_actions(log.game, runner):
        if isinstance(choice, Choice) and choice.key not in told and kind.rule:
            by_rule[kind.rule].append(choice)
    for rule, choices in by_rule.items():
        names = dict.fromkeys(action_name(choice, sight.track, sight) for choice in choices)
        more = f", and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
        yield Text(", ".join(list(names)[:_MOST_NAMES]) + more, "bold")
        yield Text(rule)
        for choice in {(choice.kind, choice.detail): choice for choice in choices}.values():
            yield from _checks(choice, sight, runner, ink)
        yield Text()


def _checks(choice: Choice, sight: Sight, runner: int, ink: TextStyles) -> Iterator[Text | Padding]:
    """Each roll that a choice can call for. A foe's is named without its figures."""
    rolls = (
        (roll.check, runner if roll.roller is None else roll.roller)
        for roll in rolls_in(choice.tree)
    )
    for check, roller in dict.fromkeys(rolls):
        name = (
            check_name(check)
            if roller == runner
            else f"{sight.name_of(roller)}: {check_name(check)}"
        )
        if not sight.shows_sheet(roller):
            yield Text(f"  {name}", ink.accent)
            continue
        chance = "" if check.target is None else f" ({percent(float(check.chance))})"
        yield Text(f"  {name}: {needs(check)}{chance}", ink.accent)
        if check.terms:
            yield Padding(Text(sum_as_seen(check, sight, roller), ink.faint), (0, 0, 0, 4))


def _changed(log: ChaseLog, runner: int) -> Iterator[str]:
    """Whatever makes a runner's stride or rolls differ from those of its sheet."""
    course = log.game.referee.course(log.game.chase, runner)
    has = log.game.chase.states[runner].resources
    if has.carrying:
        yield f"Carrying {inside(has.carrying)} adds {figure(course.burden)} lb."
    if (share := course.load_share(has.dropped)) < 1:
        yield (
            f"The load slows it to {figure(share)} speed."
            if share
            else "The load is too heavy to move."
        )
    if has.wind is not None:
        yield f"Wind is at {has.wind} of {course.most_wind}."
    if has.stamina == 0:
        yield "Tiredness halves the stride."
    elif has.stamina:
        yield f"The stride is halved after {length(has.stamina, log.metres)} more."
    if course.flight:
        yield f"In the air, a stride is {length(course.flight, log.metres)}."
    yield from (f"{it.name} gives {gives(it)} {time_left(it)}." for it in has.ongoing if gives(it))


def _runners(log: ChaseLog) -> Iterator[str]:
    game, sight = log.game, log.sight(log.game.cursor)
    sheets, pace = game.scenario.runners, game.scenario.pace
    mobs_told = set()
    for runner in filter(sight.shows_sheet, sight.runners):
        course, state = game.referee.course(game.chase, runner), game.chase.states[runner]
        sheet, mob = course.runner, (sheets[runner].group, course.stride, state.resources.ongoing)
        if state.status is Status.CARRIED or (sheet.group and mob in mobs_told):
            continue
        mobs_told.add(mob)
        rate = f"Spd {figure(sheet.speed)} × {MELEE} ft ÷ {sheet.actions} actions"
        if pace is Pace.ADND:
            rate = f"move {figure(sheet.movement)}″ × 3 ft"
        stride, every = course.stride, figure(action_seconds(sheet, pace))
        words = f"{sheet.name} has a stride of {length(stride, log.metres)} ({rate}), and acts"
        words += f" every {every} seconds"
        if sheet.side is Side.QUARRY and (foe := nearest_foe(sight, runner)):
            way = "ahead of" if foe[1] >= 0 else "behind"
            apart = length(abs(foe.lead), log.metres)
            words += f". {sheet.name} is {apart} {way} {inside(sheets[foe[0]].name)}"
        yield " ".join((f"{words}.", *_changed(log, runner)))
    yield (
        "A stride is how far a runner goes in one action, flat out. The gap is how far the pursuer"
        " must go to reach the quarry, by a way that it can take. If they are on different routes,"
        " it is how much further the pursuer is than the quarry from where the routes join."
    )
