"""Leaves out of a runner's state whatever can no longer matter, so that equal states meet."""

from math import inf

from chase.engine.course import Course
from chase.engine.node import OBSTACLES
from chase.engine.state import Resources, RunnerState
from chase.engine.units import feet
from rules.check import falling_dice

_NOTHING_MORE = Resources()[2:]


class Canonical:
    """Simplifies one runner's states."""

    def __init__(self, course: Course) -> None:
        nodes, runners = course.nodes, course.track.scenario.runners
        self._hp_matters = any(p.auto and (p.damage or p.heal) for r in runners for p in r.powers)
        self._automatic = {power.name for power in course.runner.powers if power.auto}
        self.harm = [0.0] * len(nodes)
        """The most damage that the track can still do, from each node on."""
        self._furthest = [0] * len(nodes)
        for node in reversed(nodes):
            here = 6 * falling_dice(feet(node.depth)) if node.kind in OBSTACLES else 0
            onward = max((self.harm[index] for index in node.next), default=0)
            self.harm[node.index] = inf if node.hazard else here + onward
            beyond = max((self._furthest[index] for index in node.next), default=0)
            self._furthest[node.index] = node.length + beyond

    def state(self, state: RunnerState) -> RunnerState:
        """Strip a state of one-use things, and of hit points or stamina that cannot run out."""
        has, node = state.resources, state.position.node
        hardy = has.hp is not None and has.hp > self.harm[node]
        if hardy and not (self._hp_matters or has.pending):
            state = state.having(hp=None)
        if has.stamina and has.stamina > self._furthest[node]:
            state = state.having(stamina=None)
        if not self._automatic.issuperset(has.used):  # No style would use the others again.
            state = state.having(used=tuple(name for name in has.used if name in self._automatic))
        return state.having(items=()) if has.items else state

    def for_planning(self, state: RunnerState) -> RunnerState:
        """Strip a state of all that a style ignores, such as an effect that will wear off."""
        has = state.resources
        hp = None if has.hp is None or has.hp > self.harm[state.position.node] else has.hp
        if hp is has.hp and has[2:] == _NOTHING_MORE:
            return state
        lasting = tuple(e for e in has.ongoing if e.left is None and e.boosted_at is None)
        stamina = 0 if has.stamina == 0 else None
        return state._replace(
            resources=Resources(hp, has.dropped, (), lasting, has.carrying, stamina, wind=has.wind)
        )
