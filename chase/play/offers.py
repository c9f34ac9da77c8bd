"""The choices that are put before a person, and which of them are real decisions."""

from collections.abc import Iterator

from chase.engine.action import Choice, ChoiceKey, Situation
from chase.engine.actions import action_kinds
from chase.engine.actions.carrying import CARRY, carrying
from chase.engine.actions.dropping import DROP_HELD, DROP_LOAD
from chase.engine.actions.powers import can_use, uses_left
from chase.engine.actions.running import TO_THE_EDGE
from chase.engine.actions.waiting import AMBUSH, FINISH, LEAVE_TOGETHER, RECOVER, WAIT
from chase.engine.actions.wind import spends_wind
from chase.engine.referee import Referee, items_of
from chase.engine.roll_tree import leaves
from chase.engine.state import ChaseState
from chase.play.action_records import WELL
from chase.scenario.model import Act

_PACES = (Act.RUN, Act.CAREFUL, Act.FLAT_OUT, Act.SPRINT, TO_THE_EDGE.word)


def choices_for(referee: Referee, chase: ChaseState, runner: int) -> tuple[Choice, ...]:
    """The choices that the odds weigh, in the order in which they are shown.

    They are each route's moves, the other moves, what cannot wait, and dropping gear or waiting.
    """
    moves, situation = referee.choices(chase, runner), Situation(referee, chase, runner)
    spare = () if moves[-1].kind in (WAIT, AMBUSH, FINISH) else (DROP_HELD, DROP_LOAD, WAIT)
    offered = (offer for kind in spare for offer in referee.offers(kind, situation))
    others = (*_urgent(situation), *(it for it in offered if isinstance(it, Choice)))
    # A route that only a sprint reaches comes after the moves that stop short of it.
    routes = [move.routes for move in moves if move.routes and not spends_wind(move)]
    routes += [(), *(move.routes for move in moves)]
    by_route = sorted(moves, key=lambda move: routes.index(move.routes))
    # Space takes the first, and should neither leave friends behind nor give in to a hold.
    last = (LEAVE_TOGETHER, RECOVER)
    return tuple(sorted((*by_route, *others), key=lambda it: it.kind in last))


def offered_with(referee: Referee, chase: ChaseState, runner: int, key: ChoiceKey) -> Choice | None:
    """The runner's choice that has this key, whether or not it can see its target."""
    anything = Situation(referee, chase, runner, range(len(chase.states)), detail=key[-1])

    def choices() -> Iterator[Choice | str]:
        yield from referee.choices(chase, runner)
        if kind := action_kinds().get(key[0]):
            yield from referee.offers(kind, anything)

    return next((c for c in choices() if isinstance(c, Choice) and c.key == key), None)


def cannot_wait(referee: Referee, chase: ChaseState, runner: int) -> bool:
    """Whether the runner has something to decide that no style would think of."""
    state = chase.states[runner]
    # Running on would give up a door that it holds, or a way back that it is part-way over.
    committed = state.ready and (state.resources.holds_door or state.activity.worked_back > 0)
    at_finish = referee.choices(chase, runner)[0].kind is LEAVE_TOGETHER
    urgent = any(_urgent(Situation(referee, chase, runner)))
    return not state.owes_roll and (committed or at_finish or urgent)


def is_matter_of_pace(referee: Referee, chase: ChaseState, runner: int) -> bool:
    """Whether all that a runner has to decide is how fast to go along one way."""
    moves = referee.choices(chase, runner)
    one_way = len({move.routes for move in moves}) == 1
    paces = all(move.kind.word in _PACES for move in moves)
    return one_way and paces and not cannot_wait(referee, chase, runner)


def routine_move(referee: Referee, chase: ChaseState, runner: int) -> Choice | None:
    """The move that leaves nothing to decide: the only one, or a full pace that cannot fail.

    At an obstacle, dropping gear or a power may do better than the only move.
    """
    moves, state = referee.choices(chase, runner), chase.states[runner]
    move = max(moves, key=lambda it: it.distance)
    if move.drops or cannot_wait(referee, chase, runner):
        return None
    if moves[1:]:
        sure = all(end.outcome in WELL for _, end in leaves(move.tree)) and not spends_wind(move)
        return move if sure and is_matter_of_pace(referee, chase, runner) else None
    laden = any(it.kind in (DROP_HELD, DROP_LOAD) for it in choices_for(referee, chase, runner))
    has_power = any(can_use(power, state) for power in referee.runners[runner].powers)
    return None if not move.kind.travels and (laden or has_power) and not state.midway else move


def has_something_to_use(referee: Referee, chase: ChaseState, runner: int) -> bool:
    """Whether the runner has a one-use thing or a power left."""
    state, powers = chase.states[runner], referee.runners[runner].powers
    return bool(items_of(state)) or any(uses_left(power, state) != 0 for power in powers)


def is_worth_listing(referee: Referee, chase: ChaseState, runner: int, choice: Choice) -> bool:
    """False for picking up a friend who would only slow the runner, and is faster on its own."""
    if choice.kind is not CARRY or choice.target is None:
        return True
    friend, laden = (
        referee.course(chase, choice.target),
        carrying(referee.course(chase, runner), choice),
    )
    slower = laden.stride * friend.action_time < friend.stride * laden.action_time
    slowed = laden.stride < referee.course(chase, runner).stride
    return not (slowed and slower and chase.states[choice.target].ready)


def _urgent(situation: Situation) -> Iterator[Choice]:
    kinds = (kind for kind in action_kinds().values() if kind.urgent)
    offered = (offer for kind in kinds for offer in situation.referee.offers(kind, situation))
    return (offer for offer in offered if isinstance(offer, Choice))
