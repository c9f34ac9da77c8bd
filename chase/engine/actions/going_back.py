"""Turning round, and going back the way that a runner came."""

from collections.abc import Iterator

from attrs import evolve

from chase.engine import choices
from chase.engine.action import ActionKind, Choice, Situation
from chase.engine.reversed_track import ReversedTrack
from chase.engine.roll_tree import mapped
from chase.engine.state import Status
from chase.scenario.model import Act


def _offer(situation: Situation) -> Iterator[Choice]:
    _, chase, runner, *_ = situation
    if not situation.state.ready:
        return
    stops = [
        other.position
        for other in chase.states
        if other.status in (Status.RUNNING, Status.OUT) and not other.resources.unseen
    ]
    back = ReversedTrack(
        situation.course, situation.state, chase.trails[runner], chase.marks, stops
    )
    for choice in choices.choices(back.course, back.state, frozenset()) if back.course else ():
        if (kind := _TURNED.get(choice.kind.word)) and not choice.drops:
            tree = mapped(choice.tree, back.result)
            path = tuple(map(back.node, choice.path))
            about = back.node(choice.node)
            yield Choice(kind, tree, path, about, choice.distance, detail=choice.kind.name)


GO_BACK = ActionKind(
    name="go-back",
    label="Go back",
    rule="A runner may go back the way it came. It stops at a friend, a foe or an obstacle."
    " Obstacles are crossed as usual, but a drop must now be climbed, and a ledge is now a drop.",
    key="g",
    pose="walk",
    offer=_offer,
    backward=True,
)
RUN_BACK = evolve(GO_BACK, name="run-back", label="Go back flat out", pose="run", offer=None)
FLY_BACK = evolve(RUN_BACK, name="fly-back", label="Fly back", pose="fly")
JUMP_BACK = evolve(RUN_BACK, name="jump-back", label="Jump back", pose="leap", crosses=True)
CLIMB_BACK = evolve(RUN_BACK, name="climb-back", label="Climb back", pose="climb", crosses=True)
OPEN_BACK = evolve(RUN_BACK, name="open-back", label="Go back through", pose="work", crosses=True)
FORCE_BACK = evolve(OPEN_BACK, name="force-back", label="Force the way back", pose="shove")
_TURNED: dict[str, ActionKind] = {
    Act.RUN: GO_BACK,
    Act.CAREFUL: GO_BACK,
    Act.FLAT_OUT: RUN_BACK,
    Act.FLY: FLY_BACK,
    Act.JUMP: JUMP_BACK,
    Act.CLIMB: CLIMB_BACK,
    Act.CROSS: CLIMB_BACK,
    Act.OPEN: OPEN_BACK,
    Act.FORCE: FORCE_BACK,
}
