"""What hangs on a choice besides its own roll: a trap, a search, a delay or the way ahead."""

from attrs import evolve

from chase.engine.actions.doors import TRICK
from chase.engine.actions.running import HIDE
from chase.engine.actions.waiting import FINISH
from chase.engine.actions.wind import is_focused
from chase.engine.node import Kind, Node
from chase.engine.referee import Referee
from chase.play.foresight import Foresight, success
from chase.play.visibility import Sight
from chase.report.choice_text import ChoiceText, offers
from chase.report.formatting import counted, inside, length, percent, sentence, the
from chase.report.rule_text import check_name
from chase.scenario.model import Finish, Trick
from rules.conditions import Weather
from rules.sheet import Vision

REACHES = "reaches"
"""The gain of a move that reaches a quarry."""
_IN_THE_WAY = {Kind.WATER: "water", Kind.DOOR: "door", Kind.DEAD_END: "dead end"}
_UNABLE = {Kind.WATER: "swim", Kind.DOOR: "open", Kind.GAP: "cross", Kind.BARRIER: "climb"}


def offers_as_seen(referee: Referee, sight: Sight, runner: int, metres: bool) -> list[ChoiceText]:
    """A runner's choices, each with whatever else the viewer can tell will come of it."""
    ahead = Foresight(referee, sight, runner)
    return [_with_stakes(it, ahead, metres) for it in offers(referee, sight.chase, runner, metres)]


def _with_stakes(text: ChoiceText, ahead: Foresight, metres: bool) -> ChoiceText:
    choice = text.choice
    if choice.routes:
        text = evolve(text, route_facts=_route_facts(ahead, choice.routes, metres))
    if choice.kind is TRICK:
        return _trick(text, ahead)
    if choice.kind is FINISH:
        return _leaving(text, ahead)
    if not (choice.kind.travels or choice.kind.crosses):
        return text
    if is_focused(choice.kind, choice.detail) and not text.failure:
        # A climb cannot fail, so its chance does not show what Focus buys.
        rolls = (f"{check_name(it)} {it.target}%" for it in text.checks if it.target)
        text = evolve(text, note=f"With Focus, the roll is {', '.join(rolls)}.")
    if (foe := ahead.runs_into(choice)) is not None:
        return _meeting(text, ahead, foe) if ahead.course.flees else _catching(text, ahead, foe)
    if ahead.strands(choice):
        return _stranded(text, ahead)
    return _hiding(text, ahead) if choice.kind is HIDE else _arriving(text, ahead)


def _route_facts(ahead: Foresight, routes: tuple[int, ...], metres: bool) -> str:
    """A route's length, its worst footing and what is in the way: `120 ft, dense, slick, gap`."""
    route = ahead.route(routes)
    far = length(route.length, metres).replace(" ", " " if route.whole else "+ ")
    facts = [far] if route.length else []
    grounds = [node for node in route.nodes if node.kind is Kind.GROUND]
    if grounds:
        worst = min(grounds, key=lambda node: _footing(ahead, node)).conditions
        facts.append(worst.terrain)
        if worst.weather not in (Weather.DRY, ahead.track.scenario.weather):
            facts.append(worst.weather.words)
    facts += filter(None, (_in_the_way(ahead, node) for node in route.nodes))
    return ", ".join(dict.fromkeys(facts))


def _footing(ahead: Foresight, ground: Node) -> tuple[float, int]:
    footing = ahead.course.footing(ground.index)
    return footing.unseen_sum, footing.safe


def _in_the_way(ahead: Foresight, node: Node) -> str:
    if isinstance(node.piece, Finish):
        return f"finish ({counted(node.piece.actions)})" if node.piece.actions else "finish"
    stops = ahead.course.stops_at(node, ahead.state.resources.dropped, ahead.chase.marks)
    if not (stops or node.kind is Kind.DEAD_END):
        return ""
    return _IN_THE_WAY.get(node.kind) or getattr(node.piece, "kind", "")


def _meeting(text: ChoiceText, ahead: Foresight, foe: int) -> ChoiceText:
    sheet, whom = ahead.course.runner, inside(ahead.sight.name_of(foe))
    words = f"{sentence(sheet.name)} would run into {whom}, and"
    if sheet.dodge or sheet.dodge_bonus is not None:
        return evolve(text, peril=True, risk="must dodge", note=f"{words} must dodge or be caught.")
    return evolve(text, peril=True, verdict="loses", risk="caught", note=f"{words} be caught.")


def _catching(text: ChoiceText, ahead: Foresight, foe: int) -> ChoiceText:
    words = f"This reaches {inside(ahead.sight.name_of(foe))}."
    return evolve(text, amount=f"⚑ {text.amount}", gain=REACHES, note=words)


def _stranded(text: ChoiceText, ahead: Foresight) -> ChoiceText:
    who, node = sentence(ahead.course.runner.name), ahead.stopped_at(text.choice)
    if node is None:
        risk, words = "wrong way", "This way does not lead to the quarry."
    elif node.kind is Kind.DEAD_END:
        risk, words = "dead end", "This way is a dead end."
    else:
        risk = f"cannot {_UNABLE.get(node.kind, 'pass')}"
        words = f"{who} {risk} {the(node.name)}."
    friends = ahead.referee.in_play(ahead.chase, ahead.referee.friends_of(ahead.runner))
    if ahead.course.flees or friends:
        return evolve(text, peril=True, verdict="stuck", risk=risk, note=words)
    words += " Taking it lets a quarry on any other route get away."
    return evolve(text, peril=True, verdict="loses", risk=risk, note=words)


def _hiding(text: ChoiceText, ahead: Foresight) -> ChoiceText:
    place = text.choice.node
    chance = ahead.stays_hidden(place)
    words = f"There is no running on after this. The chance of not being found is {percent(chance)}"
    if not ahead.sight.gm and (by_eye := ahead.stays_hidden(place, Vision.NORMAL)) != chance:
        words += f" ({percent(by_eye)} if they cannot see in the dark)"
    words += "." if ahead.sight.gm else ". It is lower against a foe with a Perception bonus."
    risk = "or caught" if chance < 1 else ""
    return evolve(text, chance=chance, estimated=not ahead.sight.gm, risk=risk, note=words)


def _trick(text: ChoiceText, ahead: Foresight) -> ChoiceText:
    trick = ahead.track[text.choice.node].hindrance
    assert isinstance(trick, Trick)
    text = evolve(text, has_chance=False)
    if not (delays := ahead.delays(text.choice.node)):
        return evolve(text, risk="no use", note="No pursuer will come this way now.")
    gains, words = [], []
    if trick.holds_up:
        least, most = (f"{round(delay, 1):g}" for delay in (min(delays), max(delays)))
        span = least if least == most else f"{least}–{most}"
        rolled = trick.chance or trick.skills
        gains.append(f"{'~' * bool(rolled)}{span}-action delay")
        words.append(f"It costs a pursuer {span} action{'s' * (span != '1')}")
        words[0] += " on average." if rolled else "."
        if trick.skills and not ahead.sight.gm:
            words.append(f"That assumes a pursuer without {' or '.join(trick.skills)}.")
    if trick.bait:
        gains.append(f"{trick.bait}% to lure off")
        words.append(f"Each pursuer has a {trick.bait}% chance of leaving the chase for it.")
    return evolve(text, gain=", ".join(gains), note=" ".join(words))


def _leaving(text: ChoiceText, ahead: Foresight) -> ChoiceText:
    finish = ahead.track[text.choice.node].piece
    assert isinstance(finish, Finish)
    left = max(1, finish.actions - ahead.state.activity.worked)
    words = f"Getting away takes {counted(left, 'more action')}. Until then, a catch is possible."
    return evolve(text, amount=counted(left), has_chance=False, note=words)


def _arriving(text: ChoiceText, ahead: Foresight) -> ChoiceText:
    """A move that ends at a finish says what is left to do there."""
    node = ahead.track[success(text.choice).state.node]
    finish = node.piece
    if not (ahead.course.flees and isinstance(finish, Finish) and node.index in ahead.sight.nodes):
        return text
    text = evolve(text, amount=f"⚑ {text.amount}")
    if not finish.actions or node.index in ahead.chase.marks:
        return evolve(text, gain="gets away", note="This move reaches safety.")
    words = f"This reaches {the(node.name)}. Getting away then takes {counted(finish.actions)}."
    return evolve(text, gain=f"then {counted(finish.actions)}", note=words)
