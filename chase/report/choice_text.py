"""The choices as they are put to a person: distance, chance, time and what failure costs."""

from collections.abc import Iterator
from statistics import fmean

from attrs import evolve, frozen

from chase.engine.action import Choice, Result
from chase.engine.actions.attacking import ATTACK
from chase.engine.actions.carrying import CARRY, carrying
from chase.engine.actions.jumping import JUMP
from chase.engine.actions.powers import POWER, ongoing, uses_left
from chase.engine.actions.wind import spends_wind, wind_change
from chase.engine.choices import choices
from chase.engine.course import Course
from chase.engine.node import Kind
from chase.engine.passage import Means, Refusal, ways_past
from chase.engine.referee import Referee
from chase.engine.roll_tree import Roll, leaves, rolls_in
from chase.engine.state import ChangedPieces, ChaseState, RunnerState, Status
from chase.engine.units import units
from chase.engine.ways import ways
from chase.play.action_records import WELL, action_record
from chase.play.offers import choices_for
from chase.play.other_actions import Lettered
from chase.play.prompts import Rolling
from chase.play.record import ActionRecord
from chase.report.changes import gives, time_left
from chase.report.choice_keys import keys_for, letter_keys
from chase.report.formatting import brief, counted, familiar, length, listed, percent, the
from chase.report.rule_text import (
    action_name,
    action_rule,
    check_name,
    filled_label,
    jump_account,
    needs,
    rolls_for,
    route_names,
    the_sum,
)
from chase.scenario.model import Aim, Outcome, Power
from rules.check import Check
from rules.figures import figure


@frozen
class ChoiceText:
    """A choice, and the words and figures that describe it."""

    choice: Choice
    name: str
    route: str
    amount: str
    """The distance, or for a crossing the actions."""
    chance: float
    risk: str
    """What failure costs, in a word or two."""
    failure: str
    """The same in full, such as `fall 12 ft, and lose 1 action.`"""
    rule: str
    checks: tuple[Check, ...]
    sum: str = ""
    """For a jump, how its chance comes about."""
    estimated: bool = False
    has_chance: bool = True
    """False where there is no one chance to show, as for a free action with no roll."""
    key: str = ""
    """What a person presses to take it."""
    wind: int = 0
    """The points of wind that it gains, or below zero spends."""
    progress: float | None = None
    """For a move, the strides that it gains for each action, on average."""
    fatal: bool = False
    """Whether failing could put the runner out of the chase."""
    peril: bool = False
    """Whether it leads to a foe or to no way on, even if every roll passes."""
    verdict: str = ""
    """A word to show in place of the chance, which would mislead."""
    gain: str = ""
    """What it wins, in a word or two."""
    note: str = ""
    """What else hangs on it, in full."""
    route_facts: str = ""

    @property
    def odds(self) -> str:
        if self.verdict or not self.has_chance:
            return self.verdict
        words = percent(self.chance)
        if self.estimated and words[0].isdigit():
            return f"~{words}"
        return "sure" if words == "100%" else words

    @property
    def warning(self) -> str:
        """`note` and `failure` as a line of their own."""
        failure = "" if self.peril else _in_a_sentence(self.risk, self.failure)
        return f"{self.note} {failure if self.failure else ''}".strip()


def offers(referee: Referee, chase: ChaseState, runner: int, metres: bool) -> list[ChoiceText]:
    """Describe each choice that a runner has, in the order in which they are shown."""
    offered = choices_for(referee, chase, runner)
    return [
        evolve(described(referee, chase, runner, choice, metres), key=key)
        for choice, key in zip(offered, keys_for(offered), strict=True)
    ]


def summary_of(
    referee: Referee, chase: ChaseState, runner: int, offered: Lettered, metres: bool
) -> ChoiceText:
    """One line for all the choices that share a letter, with whatever figures they agree on."""
    kind, key = offered.kind, letter_keys(offered.kind.key)
    distinct = offered.choices[:1] if kind is ATTACK else offered.choices
    first, *rest = (described(referee, chase, runner, choice, metres) for choice in distinct)
    if len({choice.detail for choice in offered.choices}) > 1 or kind.backward:
        name = kind.label if kind.backward else "Powers"
    elif offered.choices[1:] and kind is not POWER:
        name = " ".join(filled_label(kind, "", "A trick").split())
    else:
        name = first.name
    if any((it.amount, it.odds) != (first.amount, first.odds) for it in rest):
        first = evolve(first, amount="", has_chance=False, risk="", failure="")
    if any(it.risk != first.risk for it in rest):
        first = evolve(first, risk="", failure="")
    return evolve(first, name=name, key=key)


def power_name(power: Power, state: RunnerState) -> str:
    left = uses_left(power, state)
    return power.name if left is None else f"{power.name} ({left} left)"


_FAILURES = {
    "attack": ("or miss", "the attack misses. A hit costs the target an action."),
    "power": ("or no effect", "it has no effect."),
    "break-free": ("or still held", "the hold is not broken."),
    "pull-free": ("or still held", "the hold is not broken."),
    "horror": ("or freeze", "freeze in horror, and lose 1 action."),
    "face-power": ("", ""),
}
"""For actions that are done on the spot, by their word: what failure costs, brief and in full."""
_IF_IT_FAILS = "If it fails:"
_NO_CLIMB = {
    Refusal.OVERLOADED: "the load is too heavy.",
    Refusal.NO_WAY_OUT: "there is no way on from the bottom.",
}


def refusals(course: Course, state: RunnerState, marks: ChangedPieces) -> Iterator[str]:
    """Why a runner cannot jump, climb, swim or open what it stands at."""
    who = familiar(course.runner.name)
    for way in ways(course, state, marks) if state.free else ():
        if way.length > 0:
            continue
        node = way.legs[-1].node
        closed = ways_past(course, node, state.resources.dropped)
        if closed.get(Means.JUMP):
            why = course.leap(node.index, state.resources.dropped).attempt.summary
            yield f"Cannot jump {the(node.name)}. {why}"
        if refusal := closed.get(Means.CLIMB):
            unable = f"{who} cannot climb." if node.climbable else "there is nothing to hold."
            yield f"No climbing: {_NO_CLIMB.get(refusal, unable)}"
        if closed.get(Means.SWIM):
            yield f"No way over {the(node.name)}: {who} cannot swim."
        if closed.get(Means.OPEN) is Refusal.HELD_SHUT:
            yield f"Someone is holding {the(node.name)} shut."
        elif closed.get(Means.OPEN) and node.hindrance and node.hindrance.skills:
            yield f"It takes {' or '.join(node.hindrance.skills)} to open {the(node.name)}."


def stakes(course: Course, chase: ChaseState, choice: Choice, asked: Rolling, metres: bool) -> str:
    """What comes of failing this one roll of a choice, given the rolls made so far."""
    tree, state, marks = choice.tree, chase.states[course.number], chase.marks
    for rolled in asked.earlier:
        tree = tree.arm(rolled.face) if isinstance(tree, Roll) else tree
    if not isinstance(tree, Roll) or asked.check.target is None:
        return ""
    if choice.kind.word in ("power", "face-power") and asked.check.name == "save":
        return f"{_IF_IT_FAILS} {choice.detail} takes effect."
    failed = tree.arms[0 if asked.check.high else -1]
    can_recover = any(end.outcome in WELL for _, end in leaves(failed))
    if isinstance(failed, Roll) and can_recover:
        return f"{_IF_IT_FAILS} roll {rolls_for(failed.check)} ({needs(failed.check)})."
    risk, words = _cost(course, state, marks, choice._replace(tree=failed), metres)
    return _in_a_sentence(risk, words)


def described(
    referee: Referee, chase: ChaseState, runner: int, choice: Choice, metres: bool
) -> ChoiceText:
    """One choice in words and figures."""
    course, state = referee.course(chase, runner), chase.states[runner]
    action, track = action_record(course, state, choice), course.track
    checks = tuple(dict.fromkeys(roll.check for roll in rolls_in(choice.tree)))
    chance = sum(chance for chance, result in leaves(choice.tree) if result.outcome in WELL)
    text = ChoiceText(
        choice,
        action_name(action, track),
        route_names(choice.routes, track),
        _amount(course, chase.marks, choice, metres),
        chance,
        *_cost(course, state, chase.marks, choice, metres),
        action_rule(action, track, metres),
        checks,
        _sum(action, checks) if choice.kind is JUMP else "",
        any(term.estimated for term in action.terms),
        bool(checks) or not choice.kind.free,
        wind=wind_change(course, state, choice),
        progress=_progress(course, state, chase.marks, choice),
        fatal=any(end.state.status is Status.OUT for _, end in leaves(choice.tree)),
    )
    if choice.kind.word != POWER.word:
        return text
    power = next(power for power in course.runner.powers if power.name == choice.detail)
    text = evolve(text, name=power_name(power, state), rule=_power_rule(power, metres))
    if power.on is Aim.FOES and (power.save or power.chance or power.strike is not None):
        text = evolve(text, has_chance=False)  # It is rolled for each foe, afterwards.
    return evolve(text, amount=counted(power.actions)) if power.actions else text


def _power_rule(power: Power, metres: bool) -> str:
    """Whom a power is used on, and what it does."""
    within = f"within {length(units(power.reach), metres)}"
    aims = {Aim.SELF: "oneself", Aim.FOES: f"every foe {within}"}
    lasting = ongoing(power)
    does = (
        power.damage and f"does {power.damage} damage",
        power.heal and f"heals {power.heal} hit points",
        power.lose and f"costs {counted(power.lose)}",
        gives(lasting) and f"gives {gives(lasting)} {time_left(lasting)}",
    )
    whom = aims.get(power.on, f"a {power.on} {within}")
    return f"Used on {whom}, it {listed([str(it) for it in does if it]) or 'does nothing'}."


def _sum(action: ActionRecord, checks: tuple[Check, ...]) -> str:
    if action.terms:
        return jump_account(action)
    rolled = (check for check in checks if check.target is not None)
    return ". ".join(f"{check_name(c)} {c.target}: {brief(the_sum(c))}" for c in rolled)


def _amount(course: Course, marks: ChangedPieces, choice: Choice, metres: bool) -> str:
    if choice.kind.free:
        return "free"
    if not choice.kind.crosses or choice.kind.backward:
        cost = counted(1) if choice.kind.key else ""
        return length(choice.distance, metres) if choice.distance else cost
    fewest, most = (_actions_to_cross(course, marks, choice, luck) for luck in (0, -1))
    return _actions(fewest, most)


def _actions_to_cross(course: Course, marks: ChangedPieces, choice: Choice, luck: int) -> int:
    """How many actions a crossing takes, with the best luck (0) or the worst success (-1)."""
    spent = 0
    while True:
        ends = [result for _, result in leaves(choice.tree)]
        state = ([end for end in ends if end.outcome in WELL] or ends)[luck].state
        spent += 1
        if state.node != choice.node or not state.midway or state.status is Status.OUT:
            return spent + state.activity.stall
        spent, state = spent + state.activity.stall, state.recovered()
        choice = _plain(course, state, marks)[luck]


def _plain(course: Course, state: RunnerState, marks: ChangedPieces) -> list[Choice]:
    return [choice for choice in choices(course, state, marks) if not spends_wind(choice)]


def _actions_lost(course: Course, marks: ChangedPieces, end: Result) -> tuple[int, int]:
    """The fewest and the most actions that a failure costs, with any climb out of a gap."""
    state = end.state
    if end.outcome is not Outcome.FELL_SHORT or state.status is Status.OUT:
        return state.owed, state.owed
    ways_out = _plain(course, state.recovered(), marks)
    if not ways_out[0].kind.moves:
        return state.owed, state.owed
    fewest, most = (_actions_to_cross(course, marks, ways_out[luck], luck) for luck in (0, -1))
    return state.owed + fewest, state.owed + most


def _actions(fewest: int, most: int) -> str:
    return counted(most) if fewest == most else f"{fewest}–{most} actions"


def _progress(
    course: Course, state: RunnerState, marks: ChangedPieces, choice: Choice
) -> float | None:
    """Getting past an obstacle counts as a stride."""
    if choice.kind.backward or not (choice.kind.travels or choice.kind.crosses):
        return None
    ends = leaves(choice.tree)
    failures = [(chance, end) for chance, end in ends if end.outcome not in WELL]
    failing = sum(chance for chance, _ in failures)
    lost = failing * fmean(_actions_lost(course, marks, failures[0][1])) if failures else 0
    if choice.kind.crosses:
        actions = fmean(_actions_to_cross(course, marks, choice, luck) for luck in (0, -1))
        return (1 - failing) / (actions + lost)
    fallen = sum(chance * _covered(course, state, end) for chance, end in failures)
    return ((1 - failing) * choice.distance + fallen) / course.stride / (1 + lost)


def _covered(course: Course, state: RunnerState, end: Result) -> int:
    passed = sum(course.nodes[index].length for index in end.path[:-1])
    return passed + end.state.offset - state.offset


def _cost(
    course: Course, state: RunnerState, marks: ChangedPieces, choice: Choice, metres: bool
) -> tuple[str, str]:
    """What failure costs, in brief and in full. The brief form follows the chance of success."""
    damage = (roll.check for roll in rolls_in(choice.tree) if roll.check.name == "damage")
    dice = " + ".join(dict.fromkeys(str(check.dice) for check in damage))
    failed = [end for _, end in leaves(choice.tree) if end.outcome not in WELL]
    if choice.kind is CARRY:
        share = carrying(course, choice).load_share(state.resources.dropped)
        speed = f"{figure(share)} speed"
        return (speed, f"The weight slows the carrier to {speed}.") if share < 1 else ("", "")
    if choice.kind.word in _FAILURES:
        return _FAILURES[choice.kind.word] if failed else ("", "")
    if failed and all(end.outcome is Outcome.BAITED for end in failed):
        return "or take the bait", "stop for the bait, and leave the chase."
    if not failed:
        return dice and f"{dice} damage", f"Landing does {dice} damage." if dice else ""
    word, words = _mishap(course, state, failed[0], metres)
    words = "trip" if choice.kind.backward and word == "trip" else words
    costs = [words, *([f"take {dice} damage"] if dice else [])]
    fatal = [end.state.status is Status.OUT for end in failed]
    if all(fatal):
        return "or be put out", f"{listed([*costs, 'be out of the chase'])}."
    survived = {it.state.position: it for it in failed if it.state.status is not Status.OUT}
    lost = [
        (end.state.owed,) * 2 if choice.kind.backward else _actions_lost(course, marks, end)
        for end in survived.values()
    ]
    fewest, most = min(it[0] for it in lost), max(it[1] for it in lost)
    short = "or risk knockout" if any(fatal) else f"or {word} ({dice})" if dice else f"or {word}"
    if most:
        short += f", lose {_actions(fewest, most)}"
        in_a_gap = failed[0].outcome is Outcome.FELL_SHORT and not choice.kind.backward
        costs.append(f"lose {_actions(fewest, most)}{' getting out' * in_a_gap}")
    return short, f"{listed(costs)}.{' That could put the runner out of the chase.' * any(fatal)}"


def _in_a_sentence(risk: str, words: str) -> str:
    """Say that this is the cost of failing, unless it is certain, as a landing's damage is."""
    return f"{_IF_IT_FAILS} {words}" if risk.startswith("or ") else words


def _mishap(course: Course, state: RunnerState, end: Result, metres: bool) -> tuple[str, str]:
    if end.outcome is Outcome.FELL:
        far = _covered(course, state, end)
        return "trip", f"trip after {length(far, metres)}" if far > 0 else "trip on the spot"
    if end.outcome is Outcome.LANDED_HARD:
        return "land badly", "land badly"
    if end.outcome is Outcome.FELL_SHORT:
        gap = course.nodes[end.state.node]
        if gap.flooded:
            return "fall in", "fall into the water"
        return "fall", f"fall {length(gap.depth, metres)}"
    if end.state.activity.stall:
        return "fail", "get no further"
    at_door = course.nodes[end.state.node].kind is Kind.DOOR
    return "try again", "it stays shut" if at_door else "get no further, and try again"
