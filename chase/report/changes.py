"""What an action did to each runner, in plain figures, found by comparing its two states."""

from collections.abc import Iterator
from fractions import Fraction

from chase.engine import loads
from chase.engine.actions.powers import uses_left
from chase.engine.course import BOOST
from chase.engine.state import ChaseState, Ongoing, RunnerState, Status
from chase.play.action_records import power_used
from chase.play.record import Event
from chase.play.visibility import Sight
from chase.report.formatting import counted, familiar, inside, listed, the
from rules.bts.strength import weight_of
from rules.figures import figure, signed
from rules.sheet import Vision

SIGHT = {
    Vision.NORMAL: "only ordinary sight",
    Vision.FLASHLIGHT: "a light to see by",
    Vision.NIGHT_VISION: "night vision",
    Vision.BLIND: "pitch darkness",
}


def name_in_story(sight: Sight, runner: int | None) -> str:
    """A runner's short name, as it stands inside a sentence, if the viewer knows of it."""
    if runner is None or runner not in sight.known:
        return "something"
    sheets = sight.track.scenario.runners
    short = familiar(sheets[runner].name)
    shared = any(familiar(other.name) == short for other in sheets if other is not sheets[runner])
    return inside(sheets[runner].name) if shared else short


def changes(event: Event, before: ChaseState, sight: Sight) -> Iterator[tuple[int, str]]:
    """Each runner in sight that was changed, with words such as `loses an action`.

    The other side's figures are left out.
    """
    for runner in sight.runners:
        was, now = before.states[runner], event.chase.states[runner]
        if was is now:
            continue
        parts = list(_figures(event, runner, was, now)) if sight.shows_sheet(runner) else []
        judged = any(runner in (verdict.runner, verdict.by) for verdict in event.verdicts)
        lost = now.activity.stall - was.activity.stall
        if lost > 0 and now.status is Status.RUNNING and not judged:
            parts.append(f"loses {'an action' if lost == 1 else counted(lost)}")
        if parts:
            yield runner, listed(parts)


def gives(effect: Ongoing) -> str:
    """What an effect under way does, such as `Spd +10 and night vision`; empty if nothing lasts."""
    parts = (
        effect.spd and f"Spd {effect.spd.replace('x', '×').replace('-', '−')}",
        effect.fly and f"flight at Spd {effect.fly}",
        effect.bonus and f"{signed(effect.bonus)} on percentage rolls",
        effect.vision and SIGHT[effect.vision],
    )
    return listed([part for part in parts if part])


def time_left(effect: Ongoing) -> str:
    return f"for {counted(effect.left) if effect.left else 'the rest of the chase'}"


def _figures(event: Event, runner: int, was: RunnerState, now: RunnerState) -> Iterator[str]:
    had, has, used = was.resources, now.resources, power_used(event)
    if had.hp is not None and has.hp and has.hp != had.hp:
        yield f"is {'down' if has.hp < had.hp else 'back up'} to {has.hp} hp"
    earlier = {effect.name: effect.left for effect in had.ongoing}
    for effect in has.ongoing:
        renewed = (effect.left or 0) > (earlier.get(effect.name) or 0)
        if gives(effect) and (effect.name not in earlier or renewed):
            yield f"has {gives(effect)} {time_left(effect)}"
        if effect.boosted_at is not None and effect.name not in earlier:
            yield f"has {BOOST} ft less of {the(event.track[effect.boosted_at].name)} to get over"
        if effect.lent and effect.name not in earlier:
            yield f"has {figure(Fraction(effect.lent, 2))} more P.S. for the next action"
    counts_uses = used and used.power.uses != 1 and has.used != had.used
    if used and counts_uses and (left := uses_left(used.power, now)) is not None:
        yield f"has {counted(left, 'use') if left else 'no uses'} of {used.power.name} left"
    if has.carrying and not had.carrying:
        sheets = event.scenario.runners
        weight = weight_of(sheets[event.track.numbers[has.carrying]])
        share = loads.stride_share(sheets[runner], weight, has.dropped)
        yield f"takes on {figure(weight)} lb"
        yield f"runs at {'full' if share == 1 else figure(share)} speed"
