"""The frames of an action that is done on the spot: a hand up, a shot, a spell, a shudder."""

from math import pi, sin

from attrs import evolve

from chase.engine.units import FOOT
from chase.play.track_view import Motion
from chase.scenario.model import Outcome
from chase.tui.scene.actors import ARMS_LENGTH, Actor, Burst, Moment, Shot
from chase.tui.scene.moves import BLOW
from chase.tui.scene.poses import Gait
from chase.tui.scene.side_layout import Point

FIRED, LANDS = 0.2, 0.55
"""The shares of the action at which a shot leaves, and at which it arrives."""

_RANGED = (Gait.SHOOT, Gait.CAST)
_CHEST, _UNDER = 3.6, 1.6
_STEP = 0.25
"""The share of the action spent stepping up to a friend, and again stepping away."""


def on_the_spot(motion: Motion, first: Moment, last: Moment) -> bool:
    """Whether an action is shown by `frame`, and not as a move along the track."""
    before, after = (each.view.runners[motion.runner].state for each in (first, last))
    stays = before.position == after.position and not motion.backward
    posed = Gait.named(motion.pose) in (*_RANGED, Gait.BRACE, Gait.COWER)
    return stays and motion.runner in first.actors and (posed or bool(motion.targets))


def frame(motion: Motion, moment: Moment, share: float, tick: int) -> Moment:
    """`moment`, which has everyone between first and last places, with the action played in it."""
    gait, own = Gait.named(motion.pose), moment.actors[motion.runner]
    if gait in _RANGED:
        return _loosing(motion, moment, gait, share)
    if gait is Gait.BRACE:
        own = own._replace(gait=gait if share > _STEP else Gait.WALK, facing=-1, frame=tick // 2)
    elif gait is Gait.COWER:
        own = _facing_it(motion, moment, share, tick)
    elif motion.targets[0] in moment.actors:
        return _touching(motion, moment, gait, share, tick)
    return evolve(moment, actors=moment.actors | {motion.runner: own})


def _aim(moment: Moment, runner: int, target: int) -> Point:
    """The target's chest; or, if it is on another route, a point level with it."""
    if actor := moment.actors.get(target):
        return actor.at.raised(
            actor.lift + (1 if actor.gait in (Gait.FLY, Gait.SPRAWL) else _CHEST)
        )
    at, runners = moment.actors[runner].at, moment.view.runners
    return Point(at.x + (runners[target].lead - runners[runner].lead) / FOOT, at.y + 4 * _CHEST)


def _loosing(motion: Motion, moment: Moment, gait: Gait, share: float) -> Moment:
    """The runner turns and lets fly. A target that is hit flinches, and one that is not ducks."""
    actors, hit = dict(moment.actors), motion.outcome is Outcome.DONE
    ends = tuple(_aim(moment, motion.runner, target) for target in motion.targets)
    own = actors[motion.runner].facing_toward(ends[0]) if ends else actors[motion.runner]
    actors[motion.runner] = own if own.gait is Gait.FLY else own._replace(gait=gait)
    burst, side = None, moment.view.runners[motion.runner].side
    for target in motion.targets if share > LANDS else ():
        if target in actors and moment.view.runners[target].side is not side:
            actors[target] = _flinching(actors[target], own.at, (share - LANDS) / (1 - LANDS), hit)
            if hit and gait is Gait.SHOOT:
                burst = Burst(ends[0], BLOW, (share - LANDS) / (1 - LANDS) / 2)
    if not hit:
        ends = tuple(end.beside(6 * own.facing).raised(3) for end in ends)
    shot = Shot(motion.runner, ends, share, spell=gait is Gait.CAST)
    return evolve(moment, actors=actors, burst=burst, shot=shot)


def _flinching(actor: Actor, source: Point, share: float, hit: bool) -> Actor:
    actor = actor.facing_toward(source)
    if actor.gait not in (Gait.FLY, Gait.SPRAWL, Gait.SWIM, Gait.CLIMB):
        actor = actor._replace(gait=Gait.RECOIL if hit else Gait.CROUCH)
    return actor._replace(at=actor.at.beside(-1.5 * hit * actor.facing * sin(pi * share)))


def _facing_it(motion: Motion, moment: Moment, share: float, tick: int) -> Actor:
    """The runner turns to look, starts back, and then either shakes or stands its ground."""
    own = moment.actors[motion.runner]
    if own.gait in (Gait.FLY, Gait.SPRAWL, Gait.SWIM, Gait.CLIMB):
        return own
    for source in motion.targets:
        own = own.facing_toward(_aim(moment, motion.runner, source))
    if share < LANDS or not moment.view.runners[motion.runner].state.activity.stall:
        return own._replace(gait=Gait.RECOIL if share < LANDS else Gait.STAND)
    return own._replace(gait=Gait.COWER, at=own.at.beside(0.5 * (tick // 2 % 2)))


def _touching(motion: Motion, moment: Moment, gait: Gait, share: float, tick: int) -> Moment:
    """The runner steps up to another, takes its pose, and steps away again."""
    target, runners = motion.targets[0], moment.view.runners
    own, other = moment.actors[motion.runner], moment.actors[target]
    own, above = own.facing_toward(other.at), own.at.y - other.at.y > _CHEST
    near = min(1, share / _STEP, (1 - share) / _STEP)
    allied = runners[target].side is runners[motion.runner].side
    riding = any(view.runners[target].carrier is not None for view in (moment.view, motion.before))
    if gait is Gait.BOOST and not above:
        # The friend goes up against the wall, with the runner behind and beneath.
        wall = moment.way.place(runners[target].state)
        other = other._replace(at=other.at.toward(wall, near), facing=1)
        spot = wall.beside(-_UNDER)._replace(y=own.at.y)
        own = own._replace(at=own.at.toward(spot, near), facing=1)
    elif allied and not (above or riding) and abs(own.at.x - other.at.x) < 20:
        spot = other.at.beside(-ARMS_LENGTH * own.facing)._replace(y=own.at.y)
        own = own._replace(at=own.at.toward(spot, near))
    if gait is Gait.BOOST:
        other = other._replace(gait=Gait.CLIMB, lift=3 * sin(pi * share), frame=tick // 2)
    elif motion.before.runners[target].state.activity.prone and 0.35 < share < 0.7:
        other = other._replace(gait=Gait.KNEEL).facing_toward(own.at)
    if runners[motion.runner].holder is not None or not allied:
        own = own._replace(at=own.at.beside(0.5 * (tick // 2 % 2)))
    pose = Gait.REACH if above else gait
    own = own._replace(gait=pose if near == 1 or not allied else Gait.WALK, frame=tick // 2)
    return evolve(moment, actors=moment.actors | {motion.runner: own, target: other})
