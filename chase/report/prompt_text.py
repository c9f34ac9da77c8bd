"""What a chase is waiting for, in the words that one viewer may read."""

from attrs import evolve

from chase.engine.encounters import UNTIL_FREED
from chase.play.offers import is_worth_listing
from chase.play.other_actions import by_letter
from chase.play.prompts import HOLDS, Choosing, Contact, Rolling
from chase.play.visibility import Sight
from chase.report.choice_keys import wind_key
from chase.report.choice_stakes import REACHES, offers_as_seen
from chase.report.choice_text import ChoiceText, refusals, stakes, summary_of
from chase.report.ending import ending
from chase.report.formatting import brief, counted, inside, sentence
from chase.report.log_entries import ChaseLog
from chase.report.power_text import threat_warning, threat_words, threats
from chase.report.rule_text import needs, roll_as_seen, rolls_for, the_sum
from chase.report.status_text import wind_words
from chase.report.suggested_choice import suggested
from chase.report.view import WIND_KEYS, ChoiceList, ChoiceRow, Notice, Prompt, RollRequest

THE_END = "The end"
_CONTACT_STAKES = {
    "dodge": "A pursuer is within reach. If the dodge fails, that is a catch.",
    "strike": "The quarry must match this to dodge.",
}


def prompt_for(log: ChaseLog) -> Prompt:
    """The choices, a roll, a ruling on a catch, or the ending."""
    prompt, sight = log.game.prompt(), log.sight(log.game.cursor)
    if prompt is None:
        end = ending(log)
        return Notice(THE_END, "\n".join((f"{end.headline}.", *end.fates)))
    if isinstance(prompt, Rolling):
        return _roll_request(log, sight, prompt)
    if isinstance(prompt, Contact):
        return _contact(sight, prompt)
    return _choices(log, sight, prompt)


def _choices(log: ChaseLog, sight: Sight, prompt: Choosing) -> ChoiceList | Notice:
    game, runner = log.game, prompt.runner
    if not sight.shows_sheet(runner):
        waiting = game.needs_a_person() and not game.seating.solo
        words = (
            "The GM has a choice to make. Press v for the GM’s view."
            if waiting
            else "The other side acts."
        )
        return Notice("Meanwhile", words)
    course, state = game.referee.course(game.chase, runner), game.chase.states[runner]
    recorded = game.next_action
    as_recorded = (n for n, c in enumerate(prompt.choices) if recorded and c.key == recorded.key)
    listed = offers_as_seen(game.referee, sight, runner, log.metres)
    if game.seating.solo:
        warned = (
            (it, "" if it.gain == REACHES else threat_warning(sight, runner, it.choice))
            for it in listed
        )
        listed = [evolve(it, note=f"{it.note} {words}".strip()) for it, words in warned]
    moves = game.referee.choices(game.chase, runner)
    rows = [
        _row(offer, sight, prominent=offer.choice.kind.urgent or offer.choice in moves)
        for offer in listed
    ]
    if game.person_decides(runner):
        for offered in by_letter(game, runner).values():
            unlisted = all(it.kind.key != offered.kind.key for it in prompt.choices)
            if unlisted and any(
                is_worth_listing(game.referee, game.chase, runner, it) for it in offered.choices
            ):
                summary = summary_of(game.referee, game.chase, runner, offered, log.metres)
                rows.append(_row(summary, sight, prominent=False))
    coming = threats(sight, runner) if game.seating.solo else []
    # There is room for one of the two, and the roster shows wind as well.
    asides = [threat_words(power, log.metres) for _, power in coming]
    whose = "Your move" if asides else f"{sight.name_of(runner)}’s action"
    if state.resources.wind is not None and not asides:
        asides = [wind_words(state.resources.wind, course.most_wind)]
    return ChoiceList(
        title=" · ".join((whose, *asides)),
        rows=tuple(rows),
        refusals=tuple(refusals(course, state, game.chase.marks)),
        highlighted=next(as_recorded, suggested(listed) if game.person_decides(runner) else None),
    )


def _row(offer: ChoiceText, sight: Sight, *, prominent: bool) -> ChoiceRow:
    choice = offer.choice
    covered = (n for n in choice.entered if n >= choice.routes[0]) if choice.routes else ()
    return ChoiceRow(
        key=offer.key,
        wind_key=wind_key(choice),
        wind=offer.wind,
        prominent=prominent and offer.key[:1] not in WIND_KEYS,
        name=offer.name,
        route=offer.route,
        route_facts=offer.route_facts,
        amount=offer.amount,
        chance=f"{offer.verdict}:" if offer.verdict else offer.odds,
        risk=offer.risk,
        gain=offer.gain,
        peril=offer.peril,
        warning=offer.warning,
        sum=offer.sum,
        has_figures=bool(offer.amount or offer.checks or offer.risk),
        routes=choice.routes,
        nodes=sight.nodes.intersection(covered),
    )


def _roll_request(log: ChaseLog, sight: Sight, prompt: Rolling) -> RollRequest:
    """Ask for a roll. Players get no figures for a foe's roll, nor for a search."""
    game, check = log.game, prompt.check
    assert game.underway and game.acting is not None
    search = prompt.at_contact and check.name == "perception"
    figures = sight.gm or (sight.shows_sheet(prompt.runner) and not search)
    at_stake = ""
    if search:
        at_stake = "A success finds whoever is hiding here." if sight.gm else ""
    elif prompt.at_contact:
        at_stake = _CONTACT_STAKES.get(check.name, "")
    elif sight.shows_sheet(game.acting):
        course = game.referee.course(game.chase, game.acting)
        at_stake = stakes(course, game.chase, game.underway.choice, prompt, log.metres)
    earlier = [roll for roll in prompt.earlier if sight.shows_roll(roll)]
    return RollRequest(
        title="Roll · Esc takes it back" if game.seating.undo else "Roll",
        heading=f"{sight.name_of(prompt.runner)} rolls {rolls_for(check)}",
        needs=needs(check) if figures else str(evolve(check.dice, plus=0)),
        has_bonus=figures and bool(check.dice.plus),
        can_fail=check.target is not None,
        sum=brief(the_sum(check)) if figures and check.terms else "",
        stakes=at_stake,
        last_roll=roll_as_seen(earlier[-1], sight, prompt.runner) if earlier else "",
    )


def _contact(sight: Sight, prompt: Contact) -> Notice:
    """Ask the GM about a catch. A foe that the viewer has not seen is not named."""
    verdict = prompt.verdict
    pursuer, quarry = (
        sight.name_of(runner) if runner in sight.known else "something"
        for runner in (verdict.by or 0, verdict.runner)
    )
    rolled = (roll_as_seen(roll, sight) for roll in prompt.earlier[-1:] if roll.at_contact)
    named = {None: "Caught", 0: "Breaks free", UNTIL_FREED: "Held until freed"}
    answers = (
        (key, named.get(held) or f"Held for {counted(held or 0)}") for key, held in HOLDS.items()
    )
    words = " ".join((f"{sentence(pursuer)} reaches {inside(quarry)}.", *rolled))
    return Notice("Is it a catch?", words, tuple(answers))
