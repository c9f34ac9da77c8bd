"""The animation of one action: the move, and then any catch, dodge or escape."""

from attrs import evolve

from chase.engine.effects import Cause, Verdict
from chase.engine.node import Kind
from chase.engine.state import Status
from chase.play.track_view import Motion, TrackView
from chase.tui.scene import interplay
from chase.tui.scene.actors import Actor, Burst, Moment, staged, still, with_riders
from chase.tui.scene.camera import Camera, framing
from chase.tui.scene.moves import BLOW, DUST, Choreography, Move
from chase.tui.scene.poses import Gait
from chase.tui.scene.side_layout import Point

_ACTION = 0.6
"""The action's share of the time, when a verdict follows it."""
_ARC_DOTS = 6
_LUNGE = 10
"""The feet within which one runner is drawn grabbing at another."""
_LOOSE = (Cause.DODGED, Cause.FREED)


class Film:
    """The frames of one action, which end on the view `after`."""

    def __init__(self, motion: Motion, after: TrackView, shown: Moment | None) -> None:
        self.runner = runner = motion.runner
        self.verdicts, self._motion = motion.verdicts, motion
        waiting = after.runners[runner].state.status is Status.OFFSTAGE
        self.last = still(after, shown.focus if waiting and shown else runner, motion.path)
        before = evolve(motion.before, metres=after.metres)
        if shown and _ran_ahead(shown.view, motion, after):
            states = {runner: shown.view.runners[runner]}
            before = evolve(before, runners={**before.runners, **states})
        self.first = staged(before, self.last.way, self.last.focus)
        self._on_the_spot = interplay.on_the_spot(motion, self.first, self.last)
        there = before.runners[runner] is not motion.before.runners[runner]
        moving = runner in self.first.actors and not (self._on_the_spot or there)
        self.moves = self._moves(motion) if moving else []
        # A door that swings shut behind the runner is drawn ajar while it passes.
        doors = {node for node in sorted(motion.path)[:-1] if after.nodes[node].kind is Kind.DOOR}
        self._opened = evolve(before, marks=after.marks | doors)
        self._opening: Camera | None = None
        leaving = (each.runner for each in self.verdicts if each.cause is Cause.FINISHED)
        if (leaver := next(leaving, None)) in self.last.actors:
            self.last = evolve(self.last, focus=leaver)

    def cut_from(self, shown: Moment, camera: Camera) -> None:
        """Begin from the picture on the screen, if it has the runner's ground in it too."""
        node = self.first.view.runners[self.runner].state.node
        if node in shown.way and (self.moves or self._on_the_spot):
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
        start = self.first.actors[runner]
        stays = before.position == after.position and not motion.backward
        if stays and Gait.named(motion.pose) is Gait.STAND and start.gait is not Gait.SWIM:
            return []
        facing = -1 if motion.backward else 1
        return Choreography(way, before, after, start.at, end, facing).of(motion)

    def _acting(self, share: float, tick: int) -> Moment:
        actors = {runner: self._changing(runner, share, tick) for runner in self.first.actors}
        if self._on_the_spot:
            view = self.last.view if share > interplay.LANDS else self.first.view
            moment = interplay.frame(
                self._motion, evolve(self.first, view=view, actors=actors), share, tick
            )
            # A friend who is being picked up or put down is not yet, or no longer, riding.
            handled = {n: moment.actors[n] for n in self._motion.targets if n in moment.actors}
            return evolve(moment, actors=with_riders(moment.actors, view) | handled)
        if not self.moves:
            return evolve(self.first, actors=actors)
        move, part = _move_at(self.moves, share)
        beat = tick if move.gait is Gait.RUN else tick // 2
        lift = actors[self.runner].lift
        actors[self.runner] = Actor(move.at(part), move.gait, beat, move.facing, lift=lift)
        actors = with_riders(self._slipping_past(actors), self.first.view)
        struck = move.end.beside(2 * move.facing).raised(3) if move.gait is Gait.SHOVE else move.end
        burst = Burst(struck, move.burst, part) if move.burst else None
        ahead = self.moves[self.moves.index(move) + (part >= 0.7) :]
        shut = any(each.gait in (Gait.WORK, Gait.SHOVE) for each in ahead)
        view = self.first.view if shut else self._opened
        return evolve(self.first, view=view, actors=actors, arc=self._arc(move, part), burst=burst)

    def _slipping_past(self, actors: dict[int, Actor]) -> dict[int, Actor]:
        """A runner that dodges a foe in its way ducks under the grab as it goes by."""
        own = actors[self.runner]
        for verdict in self.verdicts:
            if verdict.runner != self.runner or verdict.by is None or verdict.by not in actors:
                continue
            foe = actors[verdict.by]
            if verdict.cause is Cause.DODGED and abs(foe.at.x - own.at.x) < _LUNGE:
                actors[verdict.by] = foe._replace(gait=Gait.GRAB).facing_toward(own.at)
                actors[self.runner] = own._replace(gait=Gait.CROUCH)
        return actors

    def _arc(self, move: Move, part: float) -> tuple[Point, ...]:
        """Dots along every leap so far."""
        flown = [(each, 1.0) for each in self.moves[: self.moves.index(move)]] + [(move, part)]
        return tuple(
            each.at(dot / _ARC_DOTS)
            for each, share in flown
            if each.gait in (Gait.LEAP, Gait.FALL)
            for dot in range(int(share * _ARC_DOTS))
        )

    def _changing(self, runner: int, share: float, tick: int) -> Actor:
        """A runner on its way from its first place and height to its last."""
        first = self.first.actors[runner]
        last = self.last.actors.get(runner, first)
        if (
            self._on_the_spot
            and share > interplay.LANDS
            and last.status in (Status.RUNNING, Status.CARRIED)
        ):
            first = first._replace(gait=last.gait)
        # A flyer is up at once and down at the last moment, so that it clears what lies between.
        rising = share ** (0.3 if last.lift > first.lift else 4) if self.moves else share
        return first._replace(
            at=first.at.toward(last.at, share),
            lift=first.lift + (last.lift - first.lift) * rising,
            frame=tick // 2 if first.gait in (Gait.FLY, Gait.STRUGGLE) else first.frame,
        )

    def _judged(self, share: float, tick: int) -> Moment:
        actors, burst = dict(self.last.actors), None
        for verdict in self.verdicts:
            if verdict.cause in (Cause.CARRIED, Cause.BAITED):
                continue
            actor, foe = (
                actors.get(verdict.runner),
                None if verdict.by is None else actors.get(verdict.by),
            )
            apart = actor and foe and abs(actor.at.x - foe.at.x) > _LUNGE
            if actor and not apart:
                actors[verdict.runner], marks = _reacting(actor, verdict, share, tick)
                burst = Burst(actor.at.raised(2), marks, share) if marks else burst
            if foe and verdict.by is not None and (verdict.cause in _LOOSE or not apart):
                gait = Gait.STUMBLE if verdict.cause in _LOOSE else Gait.GRAB
                actors[verdict.by] = foe._replace(gait=gait, frame=tick // 2)
        actors = with_riders(actors, self.last.view)
        return evolve(self.last, actors=actors, burst=burst, away=self.last.away * share**2)


def _ran_ahead(shown: TrackView, motion: Motion, after: TrackView) -> bool:
    """Whether the runner is on the screen at the end of its move already, waiting for a ruling."""
    views = (view.runners.get(motion.runner) for view in (motion.before, shown, after))
    start, now, end = (runner and runner.state.position for runner in views)
    return bool(motion.verdicts) and start != now == end


def _move_at(moves: list[Move], share: float) -> tuple[Move, float]:
    time = share * sum(move.time for move in moves)
    for move in moves:
        if time < move.time:
            return move, time / move.time
        time -= move.time
    return moves[-1], 1


def _reacting(actor: Actor, verdict: Verdict, share: float, tick: int) -> tuple[Actor, str]:
    hop = actor.at._replace(y=actor.at.y + 8 * share * (1 - share))
    if verdict.cause in _LOOSE:
        return actor._replace(at=hop, gait=Gait.LEAP), DUST
    if verdict.status is Status.ESCAPED:
        return actor._replace(
            at=hop
        ) if actor.gait is Gait.CHEER and not actor.aboard else actor, ""
    if verdict.by is None:
        return actor, DUST
    return actor._replace(gait=Gait.FALL, frame=tick // 2) if share < 0.7 else actor, BLOW


def _eased(share: float) -> float:
    """A mild ease in and out, so that the camera never lags far behind a runner."""
    return (share + share * share * (3 - 2 * share)) / 2
