"""Which lines of `phrases.toml` fit an action. The top of that file describes the keys."""

from collections.abc import Iterator

from chase.engine.actions.climbing import CLIMB
from chase.engine.actions.jumping import JUMP
from chase.engine.actions.running import CAREFUL, FLAT_OUT, RUN, TO_THE_EDGE
from chase.engine.actions.swimming import SWIM, SWIM_HARD, SWIM_STEADY
from chase.engine.actions.wind import SPRINT
from chase.engine.effects import Cause
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import ChaseState, RunnerState, Stage, Status
from chase.engine.units import units
from chase.play.action_records import power_used
from chase.play.record import ActionRecord, Event
from chase.report.phrase_facts import action_facts
from chase.scenario.model import Outcome

_SHORT = units(20)
_UNSPOILT = (Outcome.DONE, Outcome.BAITED)
"""A pursuer may meet a quarry before it gets to the bait, and then its move is told as usual."""


def action_keys(event: Event, before: ChaseState) -> tuple[list[str], Node]:
    """The keys for an action, best first, and the piece that their lines speak of."""
    assert event.action and event.runner is not None
    action, after = event.action, event.chase.states[event.runner]
    if _baited(event):
        return [Outcome.BAITED], event.track[after.node]
    at_finish = event.track[after.node].kind is Kind.FINISH
    if at_finish and after.resources.waits and after.ready and len(event.path) > 1:
        return ["stop-at-finish"], event.track[after.node]
    if found := _over_the_track(event, action, after):
        return [found[0]], found[1]
    names = action.kind.name, action.kind.word
    cases = [*(f"-{case}" for case in _cases(event, before)), ""]
    keys = [f"{name}{case}" for name in names for case in cases]
    if event.outcome not in _UNSPOILT:
        keys[:0] = *(f"{names[0]}-{event.outcome}{case}" for case in cases), event.outcome
    moved = action.kind.backward and not action.kind.crosses
    place = next(_flown_over(event), event.track[after.node if moved else action.node])
    return [*keys, action.kind.pose, "other"], place


def result_key(event: Event) -> str:
    """The key in `[result]` for a roll to hit, to resist or to pass bait; or for a sure power."""
    assert event.action and event.runner is not None
    if tempted := [roll.passed for roll in event.rolls if roll.check.name == "bait"]:
        return "" if _baited(event) else "bait-unreached" if any(tempted) else "bait-ignored"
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


def plight(event: Event, before: ChaseState) -> str:
    """What keeps the acting runner where it is: `held`, `holding`, `frozen`, or none of those."""
    assert event.runner is not None
    was, sheets = before.states[event.runner], event.scenario.runners
    foes = (it for n, it in enumerate(before.states) if sheets[n].side != sheets[event.runner].side)
    if was.activity.held:
        return "held"
    if was.activity.frozen:
        return "frozen"
    caught = (it for it in foes if it.activity.held and it.status is Status.RUNNING)
    return "holding" if any(it.position == was.position for it in caught) else ""


def _baited(event: Event) -> bool:
    return any(verdict.cause is Cause.BAITED for verdict in event.verdicts)


def _cases(event: Event, before: ChaseState) -> Iterator[str]:
    """The words for whatever sets this use of an action apart from its plainest."""
    assert event.action and event.runner is not None
    action, states, node = event.action, event.chase.states, event.track[event.action.node]
    was, now = before.states[event.runner], states[event.runner]
    target = None if action.target is None else before.states[action.target]
    used, stopped = power_used(event), plight(event, before)
    friends = set(event.scenario.on(event.scenario.runners[event.runner].side)) - {event.runner}
    beside = (states[n] for n in friends if states[n].status in (Status.RUNNING, Status.OUT))
    back_over = now.node <= node.index and not now.midway
    cases = {
        "through": back_over if action.kind.backward else now.node > node.index,
        "held": stopped == "held" or any(e.held_door == node.index for e in was.resources.ongoing),
        "holding": stopped == "holding",
        "frozen": stopped == "frozen",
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
    if action.kind in (RUN, CAREFUL, FLAT_OUT, TO_THE_EDGE, SPRINT):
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
    if event.outcome not in _UNSPOILT:
        return event.outcome, ground[-1]
    if leapt := [node for node in nodes if node.kind in OBSTACLES]:
        return "hurdle", leapt[0]
    if action.kind is FLAT_OUT and "roll" in action_facts(event):
        return "risked", ground[-1]
    short = action.kind is RUN and action.distance < _SHORT
    return "short" if short else action.kind.name, ground[-1]


def _jump(outcome: Outcome, node: Node) -> str:
    if outcome is Outcome.FELL_SHORT and node.flooded:
        return "splash"
    if outcome not in _UNSPOILT:
        return outcome
    if node.kind is Kind.BARRIER:
        return "jump-up"
    return "jump" if node.jump.width else "jump-down"
