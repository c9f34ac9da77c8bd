"""What happens when an action reaches foes: searches, dodges and catches.

The answer depends on the arguments alone, so the odds work out each distinct encounter once.
"""

from typing import NamedTuple

from attrs import evolve

from chase.engine.course import Course
from chase.engine.effects import (
    Cause,
    Effect,
    Hold,
    LoseActions,
    Release,
    Uncover,
    Verdict,
    capture,
)
from chase.engine.lineup import Lineup
from chase.engine.roll_tree import Roll, Tree, branch
from chase.engine.state import RunnerState, Status
from rules.bts.rolls import d20_dodge, flat_chance, strike
from rules.pace import MELEE

UNTIL_FREED = -1


class Foe(NamedTuple):
    """A runner that an action reaches."""

    runner: int
    hiding_at: int | None = None
    holder: str = ""
    """The name of a pursuer that already has hold of it."""
    bonus: int = 0
    """What effects add to its percentage rolls."""

    @classmethod
    def of(cls, runner: int, state: RunnerState) -> "Foe":
        hiding_at = state.node if state.status is Status.HIDING else None
        bonus = sum(effect.bonus for effect in state.resources.ongoing)
        return cls(runner, hiding_at, state.activity.holder, bonus)


class Encounter(NamedTuple):
    """An action and the foes that it reaches, nearest first."""

    runner: int
    foes: tuple[Foe, ...]
    course: Course
    """The runner's figures as they are now, which say what it has to search by."""
    ruling: int | None = None
    """The GM's word on a catch: the actions that both are held for, 0, or `UNTIL_FREED`."""


class Aftermath(NamedTuple):
    """How an encounter ends."""

    effects: tuple[Effect, ...] = ()
    stopped_by: int | None = None
    """The foe at whom the action stops short."""


def resolve(
    lineup: Lineup, encounter: Encounter, earlier: tuple[Effect, ...] = ()
) -> Tree[Aftermath]:
    """The rolls that settle an encounter. `earlier` came of the foes already passed."""
    if not encounter.foes:
        return Aftermath(earlier)
    runner, (foe, hiding_at, holder, bonus) = encounter.runner, encounter.foes[0]
    onward = encounter._replace(foes=encounter.foes[1:])

    def grabbed(quarry: int, pursuer: int, cause: Cause) -> Aftermath:
        catch = Verdict(quarry, Status.CAUGHT, cause, pursuer)
        effects = earlier + _as_ruled(lineup, catch, encounter.ruling)
        if encounter.ruling is not None and hiding_at is not None:
            effects += (Uncover(quarry),)
        if encounter.ruling and holder:
            effects = (Release(lineup.track.numbers[holder]), *effects)
        return Aftermath(effects, foe)

    if lineup.courses[runner].flees:
        caught = grabbed(runner, foe, Cause.AMBUSHED)
        passed = resolve(lineup, onward, earlier + _slipping(runner, foe))
        return _dodge(lineup, runner, encounter.course.runner.bonus, foe, passed, caught)
    if hiding_at is None:
        slipped = Aftermath(_slipping(foe, runner), foe)
        caught = grabbed(foe, runner, Cause.GRABBED)
        return caught if holder else _dodge(lineup, foe, bonus, runner, slipped, caught)
    search = lineup.search(encounter.course, hiding_at)
    missed = resolve(lineup, onward)
    return branch(search, grabbed(foe, runner, Cause.FOUND), missed) if search else missed


def _as_ruled(lineup: Lineup, catch: Verdict, held: int | None) -> tuple[Effect, ...]:
    quarry, _, _, pursuer = catch
    assert pursuer is not None
    if held is None:
        return capture(lineup.scenario, catch)
    if not held:
        return _slipping(quarry, pursuer)
    verdict = Verdict(quarry, Status.RUNNING, Cause.HELD, pursuer)
    until_freed = held == UNTIL_FREED
    own, its = (lineup.courses[n].lost(MELEE) if until_freed else held for n in (quarry, pursuer))
    hold = Hold(quarry, lineup.runners[pursuer].name, own, until_freed)
    return verdict, hold, LoseActions(pursuer, its)


def _slipping(quarry: int, pursuer: int) -> tuple[Effect, ...]:
    return Verdict(quarry, Status.RUNNING, Cause.DODGED, pursuer), LoseActions(pursuer, 1)


def _dodge(
    lineup: Lineup,
    quarry: int,
    bonus: int,
    pursuer: int,
    passed: Tree[Aftermath],
    failed: Aftermath,
) -> Tree[Aftermath]:
    """A d20 dodge is rolled against the pursuer's strike, and a percentage by itself."""
    sheet = lineup.runners[quarry]
    if sheet.dodge_bonus is not None:
        attack = strike(lineup.runners[pursuer])
        dodges = (d20_dodge(sheet, face + attack.dice.plus) for face in attack.dice.faces)
        arms = tuple(branch(dodge, passed, failed, quarry) for dodge in dodges)
        if any(arm != arms[0] for arm in arms):
            return Roll(attack, tuple(attack.dice.faces[:-1]), arms, pursuer)
        return arms[0]
    if sheet.dodge:
        check = flat_chance(evolve(sheet, bonus=bonus), "dodge", sheet.dodge)
        return branch(check, passed, failed, quarry)
    return failed
