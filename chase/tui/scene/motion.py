"""The animation of one action: the move, and then any catch, dodge or escape."""

from attrs import evolve

from chase.engine.effects import Cause, Verdict
from chase.engine.node import Kind
from chase.engine.state import Status
from chase.play.track_view import Motion, TrackView
from chase.tui.scene.actors import Actor, Burst, Moment, staged, still
from chase.tui.scene.camera import Camera, framing
from chase.tui.scene.moves import BLOW, DUST, Choreography, Move
from chase.tui.scene.poses import Gait
from chase.tui.scene.side_layout import Point

_ACTION = 0.6
"""The action's share of the time, when a verdict follows it."""
_ARC_DOTS = 6


class Film:
    """The frames of one action, which end on the view `after`."""

    def __init__(self, motion: Motion, after: TrackView, shown: Moment | None) -> None:
        self.runner = runner = motion.runner
        self.verdicts = motion.verdicts
        waiting = after.runners[runner].state.status is Status.OFFSTAGE
        self.last = still(after, shown.focus if waiting and shown else runner, motion.path[1:])
        self.first = staged(motion.before, self.last.way, self.last.focus)
        self.moves = self._moves(motion) if runner in self.first.actors else []
        # A door that swings shut behind the runner is drawn ajar while it passes.
        doors = {node for node in motion.path[:-1] if after.nodes[node].kind is Kind.DOOR}
        self._opened = evolve(motion.before, marks=after.marks | doors)
        self._opening: Camera | None = None
        leaving = (each.runner for each in self.verdicts if each.cause is Cause.FINISHED)
        if (leaver := next(leaving, None)) in self.last.actors:
            self.last = evolve(self.last, focus=leaver)

    def cut_from(self, shown: Moment, camera: Camera) -> None:
        """Begin from the picture on the screen, if it has the runner's ground in it too."""
        node = self.first.view.runners[self.runner].state.node
        if node in shown.way and self.moves:
            old, new = shown.way[node], self.last.way[node]
            x, y = camera.x + new.start - old.start, camera.y + new.near - old.near
            self._opening = camera._replace(x=x, y=y)

    def frame(self, share: float, tick: int, width: int, rows: int) -> tuple[Moment, Camera]:
        acting = share / _ACTION if self.verdicts else share
        if acting < 1:
            moment = self._acting(acting, tick)
            watched = moment.centre
        else:
            judging = (share - _ACTION) / (1 - _ACTION)
            moment = self._judged(judging, tick)
            stopped = self.moves[-1].end if self.moves else self.first.centre
            watched = stopped.toward(moment.centre, min(1, judging * 3))
        opening = self._opening
        if opening is None or opening[:2] != (width, rows):
            opening = framing(self.first, width, rows)
        camera = opening.toward(framing(self.last, width, rows), _eased(share))
        return evolve(moment, tick=tick), camera.toward(camera.holding(watched), min(1, share * 5))

    def _moves(self, motion: Motion) -> list[Move]:
        runner, way = self.runner, self.last.way
        before, after = (each.view.runners[runner].state for each in (self.first, self.last))
        if after.node not in way:
            return []
        end = self.last.actors[runner].at if runner in self.last.actors else way.place(after)
        steps = Choreography(way, before, after, self.first.actors[runner].at, end)
        return steps.of(motion)

    def _acting(self, share: float, tick: int) -> Moment:
        actors = {runner: self._making_room(runner, share) for runner in self.first.actors}
        if not self.moves:
            return evolve(self.first, actors=actors)
        move, part = _move_at(self.moves, share)
        beat = tick if move.gait is Gait.RUN else tick // 2
        actors[self.runner] = Actor(move.at(part), move.gait, beat, move.facing)
        burst = Burst(move.end, move.burst, part) if move.burst else None
        view = self.first.view if move.gait is Gait.WORK and part < 0.7 else self._opened
        return evolve(self.first, view=view, actors=actors, arc=self._arc(move, part), burst=burst)

    def _arc(self, move: Move, part: float) -> tuple[Point, ...]:
        """Dots along every leap so far."""
        flown = [(each, 1.0) for each in self.moves[: self.moves.index(move)]] + [(move, part)]
        return tuple(
            each.at(dot / _ARC_DOTS)
            for each, share in flown
            if each.gait in (Gait.LEAP, Gait.FALL)
            for dot in range(int(share * _ARC_DOTS))
        )

    def _making_room(self, runner: int, share: float) -> Actor:
        actor = self.first.actors[runner]
        return actor._replace(at=actor.at.toward(self.last.actors.get(runner, actor).at, share))

    def _judged(self, share: float, tick: int) -> Moment:
        actors, burst = dict(self.last.actors), None
        for verdict in self.verdicts:
            if actor := actors.get(verdict.runner):
                actors[verdict.runner], marks = _reacting(actor, verdict, share, tick)
                burst = Burst(_chest(actor.at), marks, share) if marks else burst
            if verdict.by in actors and verdict.by is not None:
                gait = Gait.STUMBLE if verdict.cause is Cause.DODGED else Gait.GRAB
                actors[verdict.by] = actors[verdict.by]._replace(gait=gait, frame=tick // 2)
        return evolve(self.last, actors=actors, burst=burst, away=self.last.away * share**2)


def _move_at(moves: list[Move], share: float) -> tuple[Move, float]:
    time = share * sum(move.time for move in moves)
    for move in moves:
        if time < move.time:
            return move, time / move.time
        time -= move.time
    return moves[-1], 1


def _reacting(actor: Actor, verdict: Verdict, share: float, tick: int) -> tuple[Actor, str]:
    hop = actor.at._replace(y=actor.at.y + 8 * share * (1 - share))
    if verdict.cause is Cause.DODGED:
        return actor._replace(at=hop, gait=Gait.LEAP), DUST
    if verdict.status is Status.ESCAPED:
        return actor._replace(
            at=hop
        ) if actor.gait is Gait.CHEER and not actor.aboard else actor, ""
    if verdict.by is None:
        return actor, DUST
    return actor._replace(gait=Gait.FALL, frame=tick // 2) if share < 0.7 else actor, BLOW


def _chest(at: Point) -> Point:
    return at._replace(y=at.y + 2)


def _eased(share: float) -> float:
    """A mild ease in and out, so that the camera never lags far behind a runner."""
    return (share + share * share * (3 - 2 * share)) / 2
