"""Copying what one viewer may see of a chase into a `TrackView`, and leaving the rest behind."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from attrs import evolve

from chase.engine.actions.attacking import ATTACK
from chase.engine.node import Kind, Node
from chase.engine.state import Resources, RunnerState, Status
from chase.engine.track import Track
from chase.play.action_records import power_used
from chase.play.badges import badges
from chase.play.game import chooser_for
from chase.play.record import Event
from chase.play.track_view import Motion, RunnerView, TrackView
from chase.play.visibility import Sight
from chase.scenario.model import Door, Finish, Fork, Ground, Piece, Route, Runner, Side
from rules.sheet import Vision


def track_view(sight: Sight) -> TrackView:
    """The track and the runners as the viewer of `sight` sees them."""
    track, chase = sight.track, sight.chase
    first = track.left(chase.states[sight.runners[0]])

    carriers = {chase.states[runner].resources.carrying: runner for runner in sight.runners}
    numbers = {sight.name_of(runner): runner for runner in sight.runners}

    def runner_view(runner: int) -> RunnerView:
        sheet, state = track.scenario.runners[runner], chase.states[runner]
        holder = numbers.get(state.activity.holder)
        outward = state.doing(seen=None, holder=state.activity.holder if holder is not None else "")
        return RunnerView(
            name=sheet.name,
            side=sheet.side,
            badge=badges(track)[runner],
            figure=sheet.figure,
            race=sheet.race,
            flashlight=sheet.vision is Vision.FLASHLIGHT,
            state=outward._replace(resources=Resources()),
            trail=chase.trails[runner] & sight.nodes,
            lead=first - track.left(state),
            group=sheet.group,
            flying=_in_the_air(sheet, state, track[state.node]),
            holds_door=state.resources.holds_door,
            carrier=carriers.get(sheet.name) if state.status is Status.CARRIED else None,
            holder=holder,
        )

    referee = chooser_for(track).referee
    pursuers, quarry = (
        [n for n in side if n in sight.runners] for side in (referee.pursuers, referee.quarry)
    )
    hunting = sight.side is Side.PURSUER
    concealed = frozenset(n for n in sight.nodes if hunting and sight.conceals(track[n]))
    return TrackView(
        nodes=all_nodes(track) if sight.gm else _nodes_in_sight(track, sight.nodes, concealed),
        runners={runner: runner_view(runner) for runner in sight.runners},
        marks=chase.marks & sight.nodes,
        bait=sight.nodes.intersection(track.bait) - concealed,
        gaps={pair: referee.gap(chase, *pair) for pair in product(pursuers, quarry)},
    )


def motion(before: Sight, event: Event, after: Sight) -> Motion | None:
    """An event's action, or None if it was a ruling or the viewer did not see all of it."""
    runner, action = event.runner, event.action
    both = tuple(n for n in before.runners if n in after.runners)
    if action is None or runner is None or runner not in both or before.track is not after.track:
        return None
    others = tuple(n for n in after.known if n not in both)
    used = power_used(event)
    weapon = used is not None and used.user == runner and used.power.strike is not None
    threatened = (
        n
        for n in both
        if len(after.chase.states[n].resources.pending)
        > len(before.chase.states[n].resources.pending)
    )
    aimed_at = threatened if used and action.target is None else (action.target,)
    return Motion(
        before=track_view(evolve(after, chase=before.chase, runners=both, remembered=others)),
        runner=runner,
        word=action.kind.word,
        pose=ATTACK.pose if weapon else action.kind.pose,
        travels=action.kind.travels,
        backward=action.kind.backward,
        targets=tuple(n for n in aimed_at if n is not None and n in both),
        outcome=event.outcome,
        path=tuple(node for node in event.path if node in after.nodes),
        verdicts=tuple(verdict for verdict in event.verdicts if verdict.runner in after.runners),
    )


@lru_cache(maxsize=4)
def all_nodes(track: Track) -> Mapping[int, Node]:
    """The whole track, by index."""
    return dict(enumerate(track.nodes))


@lru_cache(maxsize=4)
def _nodes_in_sight(
    track: Track, seen: frozenset[int], concealed: frozenset[int]
) -> Mapping[int, Node]:
    def copy(node: Node) -> Node:
        links = {
            "next": [n for n in node.next if n in seen],
            "before": [n for n in node.before if n in seen],
        }
        return evolve(_outward(node, node.index in concealed), **links)  # type: ignore[arg-type]

    return {index: copy(track[index]) for index in sorted(seen)}


@lru_cache(maxsize=2000)
def _outward(node: Node, concealed: bool) -> Node:
    """A copy of what can be seen of a node. A field that is not named here stays secret."""
    route = Route(name=node.route.name) if node.route else None
    shown = Node(node.index, node.kind, node.name, _bare(node.piece), node.lane, route=route)
    shown.conditions = evolve(node.conditions, modifier=0)
    if concealed:
        assert isinstance(node.piece, Piece)
        return evolve(shown, kind=Kind.GROUND, name=node.piece.title)
    return evolve(
        shown,
        length=node.length,
        hazard=node.hazard,
        jump=node.jump,
        depth=node.depth,
        height=node.height,
        flooded=node.flooded,
    )


def _bare(piece: Piece | Finish | Route) -> Piece | Finish | Route:
    """A piece's shape and look, without its words, its rules or the routes inside it."""
    if isinstance(piece, Route):
        return Route(name=piece.name)
    if isinstance(piece, Finish):
        return Finish(name=piece.name, look=piece.look)
    if isinstance(piece, Fork):
        return Fork(name=piece.name, indoors=piece.indoors, routes=())
    if isinstance(piece, Door):
        return Door(name=piece.name, indoors=piece.indoors)
    piece = evolve(piece, text="", notes="", modifier=0, trick=None)
    return evolve(piece, hide=None) if isinstance(piece, Ground) else piece


def _in_the_air(sheet: Runner, state: RunnerState, node: Node) -> bool:
    """A flyer stays up wherever it could fly, unless something has brought it down."""
    able = sheet.fly or any(effect.fly for effect in state.resources.ongoing)
    grounded = state.midway or state.activity.prone or state.activity.held
    return bool(able) and node.open_air and state.status is Status.RUNNING and not grounded
