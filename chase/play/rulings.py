"""The GM's rulings on runners. Each is an event, so it is logged and can be undone."""

from fractions import Fraction
from functools import reduce

from attrs import evolve

from chase.engine.effects import Cause, ChangeTrack, Effect, LoseActions, Release, Step, Verdict
from chase.engine.ending import settle
from chase.engine.node import Kind
from chase.engine.state import IN_PLAY, ChaseState, RunnerState, Status
from chase.engine.track import Track
from chase.engine.units import feet
from chase.play.dice import seeded_face
from chase.play.game import Game, chooser_for
from chase.play.record import Correction, Event, RollRecord
from chase.play.track_view import place_name
from chase.scenario import limits
from chase.scenario.model import Runner, Scenario, Side, copies
from chase.scenario.quantities import ValidationError
from chase.scenario.validation import runner_errors
from rules.check import Check
from rules.figures import figure


def ruling_event(
    game: Game,
    words: str,
    step: Step,
    reason: str = "",
    runner: int | None = None,
    *,
    secret: bool = False,
) -> Event:
    """The event for a ruling, with any catch or escape that follows from it."""
    track = step.track or game.now.track
    step = settle(chooser_for(track).referee, step)
    return Event(
        track=track,
        chase=step.chase,
        time=game.now.time,
        runner=runner,
        verdicts=step.verdicts,
        ruling=words,
        text=reason,
        secret=secret,
    )


def rule(
    game: Game,
    words: str,
    effect: Effect | ChangeTrack,
    runner: int | None = None,
    reason: str = "",
) -> None:
    """Make a ruling that has one effect."""
    game.add(ruling_event(game, words, Step(game.chase).with_effects(effect), reason, runner))


def write(game: Game, line: str) -> None:
    """Add a line of the user's own to the journal."""
    game.insert(Event(track=game.now.track, chase=game.chase, time=game.now.time, text=line))


def move(game: Game, runner: int, distance: int, reason: str = "") -> None:
    """Move a runner forward or back along its own way, past any obstacles."""
    track, state = game.now.track, game.chase.states[runner]
    lanes = [game.chase.trails[runner], *game.chase.trails]
    node, offset = track[state.node], state.offset + distance
    while offset < 0 and node.before:
        node = track.came_from(node, lanes[0])
        offset += node.length
    while offset >= node.length and offset > 0 and node.next:
        offset -= node.length
        open_to = [index for index in node.next if game.referee.courses[runner].admits(index)]
        trodden = [index for trail in lanes for index in open_to if index in trail]
        node = track[(trodden or open_to or node.next)[0]]
    along = max(0, offset) if node.kind in (Kind.GROUND, Kind.WATER) else 0
    _place(game, runner, node.index, along, reason)


def move_to(game: Game, runner: int, node: int, reason: str = "") -> None:
    _place(game, runner, node, 0, reason)


def stall(game: Game, runner: int, actions: int, reason: str = "") -> None:
    words = f"{_name(game, runner)} loses {in_actions(actions)}"
    game.add(
        ruling_event(
            game, words, Step(game.chase).with_effects(LoseActions(runner, actions)), reason, runner
        )
    )


def hurt(game: Game, runner: int, points: int, reason: str = "") -> None:
    """Take hit points from a runner, or with a negative number heal it up to its full total."""
    step, state, heals = Step(game.chase), game.chase.states[runner], points < 0
    if state.resources.hp is not None:
        points = max(
            points, state.resources.hp - (game.scenario.runners[runner].hp or state.resources.hp)
        )
        hp = max(0, state.resources.hp - points)
        step = Step(game.chase.with_state(runner, state.having(hp=hp)))
        if not hp:
            step = step.with_effects(
                *_let_go(game, runner), Verdict(runner, Status.OUT, Cause.HURT)
            )
    what = f"regains {-points} hp" if heals else f"takes {points} damage"
    game.add(ruling_event(game, f"{_name(game, runner)} {what}", step, reason, runner))


def free(game: Game, runner: int, reason: str = "") -> None:
    """Put a runner on its feet, owing no actions. Its captor returns too, an action behind."""
    chase = _restored(game, game.chase, runner)
    names = [sheet.name for sheet in game.scenario.runners]
    catches = [
        event.scenario.runners[verdict.by].name
        for event in (game.events[number] for number in game.story)
        for verdict in event.verdicts
        if verdict.by is not None and event.scenario.runners[verdict.runner].name == names[runner]
    ]
    step = Step(chase)
    if catches and game.chase.states[runner].status is Status.CAUGHT:
        captor = names.index(catches[-1])
        if chase.states[captor].status is Status.GONE:
            step = Step(_restored(game, chase, captor)).with_effects(LoseActions(captor, 1))
    game.add(ruling_event(game, f"{names[runner]} is free to go on", step, reason, runner))


def remove(game: Game, runner: int, reason: str = "") -> None:
    step = Step(game.chase).with_effects(
        *_let_go(game, runner), Verdict(runner, Status.GONE, Cause.RULED)
    )
    game.add(ruling_event(game, f"{_name(game, runner)} leaves the chase", step, reason, runner))


def add(game: Game, sheet: Runner, beside: int | None = None, reason: str = "") -> None:
    """Add a runner, or `count` of them, at its `start` or beside another."""
    scenario, chase = game.scenario, game.chase
    if len(scenario.runners) + sheet.count > limits.RUNNERS:
        raise ValidationError(f"a chase holds {limits.RUNNERS} runners at most")
    sheet = evolve(sheet, carried_by=None, start=sheet.start if beside is None else Fraction(0))
    joining = _named_anew(copies(sheet), sheet, scenario)
    at = len(scenario.on(Side.QUARRY) if sheet.side is Side.QUARRY else scenario.runners)
    scenario = evolve(scenario, runners=(*scenario.runners[:at], *joining, *scenario.runners[at:]))
    if mends := runner_errors(scenario, joining[0]):
        raise ValidationError("; ".join(mends))
    referee, count = chooser_for(track := Track(scenario)).referee, len(joining)
    state, trail = referee.entering(at), frozenset[int]()
    if beside is not None:
        there, trail = _footing(game, chase.states[beside]), chase.trails[beside]
        state = state._replace(position=there.position)
    taken = _actions_gone(game.now.time, referee.courses[at].action_time)
    chase = ChaseState(
        (*chase.states[:at], *[state] * count, *chase.states[at:]),
        (*chase.taken[:at], *[taken] * count, *chase.taken[at:]),
        (*chase.trails[:at], *[trail] * count, *chase.trails[at:]),
        chase.marks,
    )
    step = reduce(referee.arrival, range(at, at + count), Step(chase, track=track))
    names = {each.name for each in joining}
    seating, friends = game.seating, {r.name for r in scenario.runners if r.side is sheet.side}
    if sheet.side is seating.side and seating.deciding:
        seating = evolve(seating, deciding=seating.deciding | names)
    if friends & seating.rolling:
        seating = evolve(seating, rolling=seating.rolling | names)
    game.seating = seating
    who = (
        f"{joining[0].name} to {joining[-1].name} join" if count > 1 else f"{joining[0].name} joins"
    )
    game.add(ruling_event(game, f"{who} the chase", step, reason, at))


def _named_anew(joining: list[Runner], sheet: Runner, scenario: Scenario) -> list[Runner]:
    """The new runners, numbered past any names that are in use."""
    numbered = joining[0].group == sheet.name or sheet.count > 1
    numbers = range(1, 2 * limits.RUNNERS + 2)
    names = (f"{sheet.name[:70]} {n}" if numbered or n > 1 else sheet.name for n in numbers)
    unused = (name for name in names if scenario.named(name) is None)
    return [evolve(each, name=next(unused)) for each in joining]


def something_else(
    game: Game,
    runner: int,
    label: str,
    actions: int,
    check: Check | None,
    real: tuple[int, bool] | None,
    reason: str = "",
) -> None:
    """Record an action that the rules do not cover, with a cost and an optional roll."""
    rolls: tuple[RollRecord, ...] = ()
    if check:
        face, called = real or (
            seeded_face(check, game.seed, game.chase, 50 + game.cursor % 50),
            False,
        )
        rolls = (RollRecord(runner, check, face, called),)
    cost = f" ({in_actions(actions)})" if actions else ""
    step = Step(game.chase).with_effects(LoseActions(runner, actions))
    event = ruling_event(game, f"{_name(game, runner)}: {label}{cost}", step, reason, runner)
    game.add(evolve(event, rolls=rolls, decided=True))


def rolled_lately(game: Game) -> list[int]:
    """The actions of about the last two turns of everyone, the latest first."""
    actions = [number for number in reversed(game.story) if game.events[number].action]
    return actions[: 2 * len(game.chase.states)]


def change_roll(
    game: Game, number: int, which: int, face: int, called: bool, reason: str = ""
) -> None:
    """Go back to before event `number`, change one of its dice, and play the rest again."""
    event, before = game.events[number], game.events[number - 1]
    old, rolls = event.rolls[which], list(event.rolls)
    rolls[which] = new = evolve(old, face=face, called=called)
    was, now = (
        ("a pass" if roll.passed else "a failure") if roll.called else roll.face
        for roll in (old, new)
    )
    name = event.scenario.runners[old.runner].name
    game.add(
        Event(
            track=before.track,
            chase=before.chase,
            time=before.time,
            runner=old.runner,
            ruling=f"{name}’s {old.check.name} roll of {was} becomes {now}",
            text=reason,
            secret=old.is_search,
            correction=Correction(event.id, tuple(rolls)),
        )
    )


def _name(game: Game, runner: int) -> str:
    return game.scenario.runners[runner].name


def _actions_gone(time: int, action_time: int) -> int:
    """How many actions a new runner must count as taken, to act first at `time` or later."""
    return -(-time // action_time)


def _footing(game: Game, state: RunnerState) -> RunnerState:
    """The runner on its feet where it is, or on the far side if it is in a gap."""
    if state.position.stage:
        return state.at(game.now.track[state.node].next[0])
    return state.at(state.node, state.offset)


def _let_go(game: Game, runner: int) -> list[Release]:
    """The end of any hold that a runner is in or has. Its holder is left an action behind."""
    states, numbers, ended = game.chase.states, game.now.track.numbers, []
    for held, state in enumerate(states):
        holder = numbers.get(state.activity.holder)
        if holder is not None and runner in (held, holder):
            ended += [Release(held), Release(holder, min(1, states[holder].activity.stall))]
    return ended


def _restored(game: Game, chase: ChaseState, runner: int) -> ChaseState:
    state, taken = chase.states[runner], list(chase.taken)
    chase = Step(chase).with_effects(*_let_go(game, runner)).chase
    if state.status not in (Status.RUNNING, Status.OFFSTAGE):
        gone = _actions_gone(game.now.time, game.referee.courses[runner].action_time)
        taken[runner] = max(taken[runner], gone)
    fresh = _footing(game, state).having(
        hp=None if state.resources.hp is None else max(1, state.resources.hp)
    )
    if state.status is Status.RUNNING:
        fresh = state.recovered()
    return chase.with_state(runner, fresh)._replace(taken=tuple(taken))


def _place(game: Game, runner: int, node: int, offset: int, reason: str) -> None:
    track, chase = game.now.track, game.chase
    if chase.states[runner].status not in IN_PLAY | {Status.CARRIED}:
        raise ValidationError(f"{_name(game, runner)} is out of the chase: free them first")
    lanes, lane = set(), track[node].lane
    while lane:
        lanes.add(lane)
        lane = track[track[lane].before[0]].lane
    forks = {track[lane].before[0] for lane in lanes}
    earlier = {
        e
        for e in chase.trails[runner]
        if track.lane_end(e) < node and track[e].before[0] not in forks
    }
    chase = _restored(game, chase, runner)
    trails = (*chase.trails[:runner], frozenset(lanes | earlier), *chase.trails[runner + 1 :])
    chase = chase.with_state(runner, chase.states[runner].at(node, offset))._replace(trails=trails)
    into = f", {figure(feet(offset))} ft along" if offset else ""
    words = f"{_name(game, runner)} is moved to {place_name(track[node])}{into}"
    game.add(ruling_event(game, words, Step(chase), reason, runner))


def in_actions(count: int) -> str:
    return "1 action" if count == 1 else f"{count} actions"
