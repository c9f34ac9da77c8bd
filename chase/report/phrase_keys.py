"""Which lines of `phrases.toml` fit an action. The top of that file describes the keys."""

from collections.abc import Iterator

from chase.engine.actions.climbing import CLIMB
from chase.engine.actions.jumping import JUMP
from chase.engine.actions.running import CAREFUL, FLAT_OUT, RUN, TO_THE_EDGE
from chase.engine.actions.swimming import SWIM, SWIM_HARD, SWIM_STEADY
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import ChaseState, RunnerState, Stage, Status
from chase.engine.units import units
from chase.play.action_records import power_used
from chase.play.record import ActionRecord, Event
from chase.scenario.model import Outcome

_SHORT = units(20)


def action_keys(event: Event, before: ChaseState) -> tuple[list[str], Node]:
    """The keys for an action, best first, and the piece that their lines speak of."""
    assert event.action and event.runner is not None
    action, after = event.action, event.chase.states[event.runner]
    if event.outcome is Outcome.BAITED:
        return [event.outcome], event.track[after.node]
    if found := _over_the_track(event, action, after):
        return [found[0]], found[1]
    names = action.kind.name, action.kind.word
    cases = [*(f"-{case}" for case in _cases(event, before)), ""]
    keys = [f"{name}{case}" for name in names for case in cases]
    if event.outcome is not Outcome.DONE:
        keys[:0] = *(f"{names[0]}-{event.outcome}{case}" for case in cases), event.outcome
    moved = action.kind.backward and not action.kind.crosses
    place = next(_flown_over(event), event.track[after.node if moved else action.node])
    return [*keys, action.kind.pose, "other"], place


def result_key(event: Event) -> str:
    """The key in `[result]` for a roll to hit or to resist, or for a power that needed none."""
    assert event.action and event.runner is not None
    tries = [roll for roll in event.rolls if roll.check.name in ("attack", "save")]
    used, done = power_used(event), event.outcome is Outcome.DONE
    if not used:
        name = "hit" if tries and tries[0].check.name == "attack" else "horror"
        return "" if not tries else name if done else f"{name}-failed"
    if not done:
        return {"attack": "hit-failed", "save": "resisted"}.get(event.rolls[-1].check.name, "dud")
    if tries:
        return "hit" if tries[-1].check.name == "attack" else "unresisted"
    return "" if event.action.target is None else f"on-{used.power.on}"


def _cases(event: Event, before: ChaseState) -> Iterator[str]:
    """The words for whatever sets this use of an action apart from its plainest."""
    assert event.action and event.runner is not None
    action, states, node = event.action, event.chase.states, event.track[event.action.node]
    was, now = before.states[event.runner], states[event.runner]
    target = None if action.target is None else before.states[action.target]
    used, name = power_used(event), event.scenario.runners[event.runner].name
    friends = set(event.scenario.on(event.scenario.runners[event.runner].side)) - {event.runner}
    beside = (states[n] for n in friends if states[n].status in (Status.RUNNING, Status.OUT))
    back_over = now.node <= node.index and not now.midway
    cases = {
        "through": back_over if action.kind.backward else now.node > node.index,
        "held": was.activity.held or any(e.held_door == node.index for e in was.resources.ongoing),
        "holding": any(other.activity.holder == name for other in before.states),
        "frozen": was.activity.frozen,
        "arrived": was.status is Status.OFFSTAGE and now.status is not Status.OFFSTAGE,
        "over": any(_flown_over(event)),
        "joined": action.kind.backward and any(it.position == now.position for it in beside),
        "again": was.activity.turned or (was.resources.holds_door and now.resources.holds_door),
        "out": target and target.status is Status.OUT,
        "above": target and target.node < now.node,
        "bait": node.index in event.track.bait,
        "at-finish": was.resources.waits,
        "weapon": used and used.power.strike is not None,
        "on-foes": used and used.power.on == "foes",
    }
    return (case for case, applies in cases.items() if applies)


def _flown_over(event: Event) -> Iterator[Node]:
    flew = event.action and event.action.kind.flies
    nodes = (event.track[index] for index in event.path[:-1] if flew)
    return (node for node in nodes if node.kind in (*OBSTACLES, Kind.WATER))


def _over_the_track(
    event: Event, action: ActionRecord, after: RunnerState
) -> tuple[str, Node] | None:
    """The key for running, swimming, jumping or climbing, which depends on the track."""
    node, failed = event.track[action.node], event.outcome is Outcome.BALKED
    if action.kind in (SWIM, SWIM_STEADY, SWIM_HARD):
        ashore = event.track[after.node].kind is not Kind.WATER and not after.position.stage
        return "flounder" if failed else "ashore" if ashore else "swim", node
    if action.kind in (RUN, CAREFUL, FLAT_OUT, TO_THE_EDGE):
        return _move(event, action, after)
    if action.kind is JUMP:
        return "catch-edge" if after.position.climbed else _jump(event.outcome, node), node
    if action.kind is CLIMB:
        down = after.position.stage in (Stage.DOWN, Stage.BOTTOM) or (
            node.jump.drop and not node.height
        )
        return "climb-down" if down else "climb" if after.node == node.index else "climb-over", node
    return None


def _move(event: Event, action: ActionRecord, after: RunnerState) -> tuple[str, Node]:
    nodes = [event.track[index] for index in event.path[: None if after.offset else -1]]
    ground = [node for node in nodes if node.kind is Kind.GROUND] or [event.track[after.node]]
    if event.outcome is not Outcome.DONE:
        return event.outcome, ground[-1]
    if leapt := [node for node in nodes if node.kind in OBSTACLES]:
        return "hurdle", leapt[0]
    short = action.kind is RUN and action.distance < _SHORT
    return "short" if short else action.kind.name, ground[-1]


def _jump(outcome: Outcome, node: Node) -> str:
    if outcome is Outcome.FELL_SHORT and node.flooded:
        return "splash"
    if outcome is not Outcome.DONE:
        return outcome
    if node.kind is Kind.BARRIER:
        return "jump-up"
    return "jump" if node.jump.width else "jump-down"
