"""What any action does to its own runner: things are spent, effects wear off, and it tires."""

from chase.engine.action import ActionKind, Result
from chase.engine.actions.horror_factor import showing_itself
from chase.engine.actions.wind import is_a_rest
from chase.engine.course import Course
from chase.engine.effects import Cause, Release, Verdict, capture
from chase.engine.state import Ongoing, Resources, RunnerState, Status
from chase.scenario.model import Act, Outcome

_NOTHING_MORE = Resources()[2:]
"""The resources of a runner that has only hit points and gear."""


def after_upkeep(course: Course, kind: ActionKind, before: RunnerState, result: Result) -> Result:
    """The result of an action, once any contact has had its say on where it ends."""
    state, has = result.state, result.state.resources
    if (
        has[2:] == _NOTHING_MORE
        and not state.activity.holder
        and result.outcome is not Outcome.BAITED
    ):
        return result
    track, effects, state = course.track, result.effects, spending(kind, state)
    if result.outcome is Outcome.BAITED:
        effects += (Verdict(course.number, Status.GONE, Cause.BAITED),)
    if has.ongoing and not kind.free:
        lasting = (_aged(effect, kind, state) for effect in has.ongoing)
        state = state.having(ongoing=tuple(effect for effect in lasting if effect.left != 0))
    if has.wind is not None and is_a_rest(kind):
        state = state.having(wind=min(course.most_wind, has.wind + 1))
    if has.stamina:
        state = state.having(stamina=max(0, has.stamina - _covered(course, before, result)))
    if state.activity.until_freed and not state.activity.stall and not effects:
        holder = track.numbers[state.activity.holder]
        catch = Verdict(course.number, Status.CAUGHT, Cause.OVERPOWERED, holder)
        effects = (Release(course.number), Release(holder), *capture(track.scenario, catch))
    if has.unseen and state.status is Status.RUNNING and (kind.moves or not course.runner.hidden):
        effects += showing_itself(track.scenario, course.number)
    return result._replace(state=state, effects=effects)


def spending(kind: ActionKind, state: RunnerState) -> RunnerState:
    """The state without the one-use thing, if any, that an action takes."""
    if not kind.item:
        return state
    items = list(state.resources.items)
    items.remove(kind.name)
    return state.having(items=tuple(items))


def _aged(effect: Ongoing, kind: ActionKind, state: RunnerState) -> Ongoing:
    """One action older. A boost lasts until the runner has jumped, or has left the obstacle."""
    if effect.boosted_at is not None:
        over = kind.word == Act.JUMP or state.node > effect.boosted_at or kind.backward
        return effect._replace(left=0) if over else effect
    return effect if effect.left is None else effect._replace(left=effect.left - 1)


def _covered(course: Course, before: RunnerState, result: Result) -> int:
    """How far along the track an action took the runner, either way."""
    rear, front = sorted((before.position, result.state.position))
    passed = sum(course.nodes[index].length for index in result.path if index < front.node)
    return max(0, passed + front.offset - rear.offset)
