"""The odds by brute force: a walk over the engine that uses none of the tables."""

from collections import Counter

from chase.engine.action import Situation
from chase.engine.state import Status
from chase.engine.units import SECOND
from chase.odds.chooser import Chooser
from chase.odds.orders import Orders
from chase.odds.power_policy import auto_power
from chase.scenario.model import Style

FATES = (Status.ESCAPED, Status.CAUGHT, Status.OUT)


class TooLongError(Exception):
    pass


def walk(referee, chase, most=1500):
    """Every quarry's fates, the catches by node and the mean length, as the Chooser plays."""
    chooser, steps = Chooser(referee), {}
    going, fates, catches, seconds = {chase: 1.0}, Counter(), Counter(), 0.0
    while going:
        later = Counter()
        for chase, share in going.items():
            if (runner := referee.acting(chase)) is None:
                fates.update({(q, chase.states[q].status): share for q in referee.quarry})
                for state in chase.states:
                    catches[state.node] += share * (state.status is Status.CAUGHT)
                continue
            if (key := timeless(referee, chase)) not in steps:
                if len(steps) > most:
                    raise TooLongError
                outcomes = referee.outcomes(chase, runner, chooser.choose(chase, runner))
                steps[key] = [
                    (p, s.chase, s.chase.taken != chase.taken, referee.acting(s.chase) is None)
                    for p, s in outcomes
                ]
            for chance, after, timed, over in steps[key]:
                taken = tuple(n + (timed and who == runner) for who, n in enumerate(chase.taken))
                later[after._replace(taken=taken)] += share * chance
                seconds += over * share * chance * referee.turns(chase)[0].time / SECOND
        going = {chase: share for chase, share in later.items() if share > 1e-14}
    return {q: [fates[q, fate] for fate in FATES] for q in referee.quarry}, +catches, seconds


def timeless(referee, chase):
    """The same for two chases that differ only by when they happen."""
    turns = referee.turns(chase)
    clock = tuple((turn.time - turns[0].time, turn.runner) for turn in turns)
    return chase._replace(taken=clock)


def game_value(referee, start, most=1500):
    """A duel's chance of escape, where a `best` runner tries every choice that it has."""
    chooser, moves, stack = Chooser(referee), {}, [start]
    while stack:
        if (key := timeless(referee, chase := stack.pop())) in moves:
            continue
        if len(moves) > most:
            raise TooLongError
        runner, moves[key] = referee.acting(chase), (max, [])
        if runner is not None:
            spreads = [list(referee.outcomes(chase, runner, c)) for c in open_to(chooser, chase)]
            stack += [step.chase for spread in spreads for _, step in spread]
            spreads = [[(p, timeless(referee, s.chase)) for p, s in each] for each in spreads]
            moves[key] = (min if runner else max, spreads)
    values = {key: float(key.states[0].status is Status.ESCAPED) for key in moves}
    order = sorted(moves, key=lambda key: -sum(map(referee.track.line, key.states)))
    change = 1
    while change > 1e-14:
        change = 0
        for key in order:
            pick, spreads = moves[key]
            if spreads:
                value = pick(sum(p * values[after] for p, after in each) for each in spreads)
                change, values[key] = max(change, abs(value - values[key])), value
    return values[timeless(referee, start)]


def open_to(chooser, chase):
    referee = chooser.referee
    runner = referee.acting(chase)
    forced = chase.states[runner].owes_roll or auto_power(Situation(referee, chase, runner))
    if referee.runners[runner].style is not Style.BEST or forced or referee.holding(chase, runner):
        return [chooser.choose(chase, runner)]
    course = referee.courses[runner]
    return Orders(course).choices(course, chase.states[runner], chase.marks)
