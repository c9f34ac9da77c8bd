"""Using a power: a spell, a psionic, a weapon or a monster's trick."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from chase.engine.action import ActionKind, Choice, Situation, trying
from chase.engine.effects import Begin, Consequence, Effect, LoseActions, Wound
from chase.engine.nearness import apart
from chase.engine.roll_tree import Roll, Tree, branch, mapped
from chase.engine.state import Ongoing, Pending, RunnerState, Status
from chase.engine.units import units
from chase.scenario.model import Aim, Outcome, Power, Scenario
from rules.bts.rolls import attack, flat_chance, saving_throw
from rules.check import Check


def _offer(situation: Situation) -> Iterator[Choice | str]:
    referee, _, runner, seen, *_ = situation
    for power in referee.runners[runner].powers:
        if not can_use(power, situation.state):
            continue
        aimed_at_foes = power.on in (Aim.FOE, Aim.FOES)
        targets = [n for n in in_range(situation, power) if n in seen or not aimed_at_foes]
        if not targets:
            yield f"{power.name}: nobody is in range."
        elif power.on is Aim.FOES:
            yield use(situation, power, in_range(situation, power))
        else:
            yield from (use(situation, power, [target]) for target in targets)


POWER = ActionKind(
    name="power",
    label="$detail",
    rule="A power takes effect at once. If it takes more than one action, its user loses the rest"
    " afterwards. Range is measured along the track, and a shut door blocks it.",
    key="p",
    pose="cast",
    offer=_offer,
    catches=False,
    moves=False,
)
FREE_POWER = evolve(POWER, name="free-power", offer=None, free=True)
FACE_POWER = ActionKind(
    name="face-power",
    label="Resist $detail",
    rule="A power that is used on all foes in range is rolled for each of them.",
    pose="cower",
    free=True,
    moves=False,
    noisy=False,
)


def uses_left(power: Power, state: RunnerState) -> int | None:
    return power.uses and power.uses - state.resources.used.count(power.name)


def can_use(power: Power, state: RunnerState) -> bool:
    return state.ready and uses_left(power, state) != 0


def can_target(power: Power, state: RunnerState) -> bool:
    """Whether a runner other than its user is there to have it used on, range apart."""
    if power.on is Aim.FRIEND:
        fallen = bool(power.heal) and state.status is Status.OUT and state.resources.hp == 0
        return fallen or state.status is Status.RUNNING
    return state.status is Status.RUNNING and not state.resources.unseen


def candidates(scenario: Scenario, user: int, power: Power) -> list[int]:
    """The runners of the side that a power is aimed at."""
    side = scenario.runners[user].side
    if power.on is Aim.SELF:
        return [user]
    return [n for n in scenario.on(side if power.on is Aim.FRIEND else side.other) if n != user]


def in_range(situation: Situation, power: Power) -> list[int]:
    """Those that it could be used on now, nearest first."""
    referee, chase, user, *_ = situation
    distances = {
        other: apart(referee.track, situation.state, chase.states[other], chase.marks)
        for other in candidates(referee.scenario, user, power)
        if other == user or can_target(power, chase.states[other])
    }
    near = [
        (far, n) for n, far in distances.items() if far is not None and far <= units(power.reach)
    ]
    return [other for _, other in sorted(near)]


def use(situation: Situation, power: Power, targets: Sequence[int]) -> Choice:
    scenario, user = situation.referee.scenario, situation.runner
    rolls = consequences(scenario, user, power, targets, max(0, power.actions - 1))
    target = None if power.on in (Aim.SELF, Aim.FOES) else targets[0]
    return trying(
        POWER if power.actions else FREE_POWER, situation.state, rolls, target, power.name
    )


def consequences(
    scenario: Scenario, user: int, power: Power, targets: Sequence[int], owed: int
) -> Tree[Consequence]:
    """All that one use does. `owed` is how many of its actions the user has still to lose."""
    cost: tuple[Effect, ...] = (_Spend(user, power), LoseActions(user, owed))
    if power.on is Aim.FOES:
        pending = Pending(scenario.runners[user].name, power.name)
        return Consequence((*cost, *(_Threaten(target, pending) for target in targets)))
    rolls = landing(scenario, user, power, targets[0], owed if power.on is Aim.SELF else 0)
    return mapped(rolls, lambda it: it._replace(effects=cost + it.effects))


def landing(
    scenario: Scenario, user: int, power: Power, target: int, owed: int = 0
) -> Tree[Consequence]:
    """The rolls that say whether a power works on one runner, and what it then does."""
    caster, victim = scenario.runners[user], scenario.runners[target]
    effects: tuple[Effect, ...] = (LoseActions(target, power.lose),) if power.lose else ()
    if power.lasting:
        # On oneself, the actions that the power itself costs are no part of its time.
        left = power.lasts and power.lasts + owed + (power.lose if target == user else 0)
        effects += (Begin(target, ongoing(power)._replace(left=left)),)
    works: Tree[Consequence] = Consequence(effects)
    for name, dice, sign in (("healing", power.heal, -1), ("damage", power.damage, 1)):
        if dice:
            check = Check(name, dice, None, about=power.name)
            works = _wounding(works, check, user, target, sign, victim.hp)
    failed = Consequence(outcome=Outcome.FAILED)
    if power.save:
        works = branch(saving_throw(victim, power.save, power.name), failed, works, target)
    if power.chance and power.chance < 100:
        works = branch(flat_chance(caster, "chance", power.chance), works, failed, user)
    if power.strike is not None:
        works = branch(attack(caster, power.strike), works, failed, user)
    return works


def ongoing(power: Power) -> Ongoing:
    """The part of a power that goes on for a while."""
    return Ongoing(power.name, power.lasts, power.spd, power.fly, power.bonus, power.vision)


def _wounding(
    then: Tree[Consequence], check: Check, user: int, target: int, sign: int, hp: int | None
) -> Tree[Consequence]:
    """A roll of damage or healing. It is made even for a runner with no hit points."""
    faces, plus = check.dice.faces, check.dice.plus

    def arm(face: int) -> Tree[Consequence]:
        wound = Wound(target, sign * max(0, face + plus), hp or 0)
        return mapped(then, lambda it: it._replace(effects=(*it.effects, wound))) if hp else then

    if len(faces) == 1:
        return arm(faces[0])
    telling = [face for face in faces[:-1] if hp and face + plus < hp]
    return Roll(check, tuple(telling), (*map(arm, telling), arm(faces[-1])), user)


@frozen
class _Spend:
    runner: int
    power: Power

    def applied_to(self, state: RunnerState) -> RunnerState:
        if self.power.uses is None:
            return state.doing(used_power=True)
        return state.having(used=tuple(sorted((*state.resources.used, self.power.name))))


@frozen
class _Threaten:
    runner: int
    pending: Pending

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.having(pending=(*state.resources.pending, self.pending))
