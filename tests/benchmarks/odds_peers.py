"""The same duel for Storm and for icepool.

Both get each runner's moves from the engine, as our solver does, and that time counts for them
as it does for us. The encodings lean on what the benchmark's duels share: one lane, equal
actions, and no dodge.
"""

from functools import cache
from math import gcd
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from chase.engine.contact import meets
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.move_tables import Tables
from chase.odds.state_index import way_ends

QUARRY, PURSUER, CAUGHT, ESCAPED = range(4)


def compiled(scenario):
    """Each side's start, and its moves by state and choice as (chance, after, low, high).

    The quarry's states are numbered along the track. A pursuer's move catches those from `low` to
    `high`; a quarry's move has `low` set when it gets away.
    """
    referee = Referee(Track(scenario))
    start = referee.start().chase
    tables = Tables(referee, [each.style for each in scenario.runners], way_ends(referee, start))
    states = tables.states
    firsts = [states.number(side, start.states[side], start.marks) for side in range(2)]
    sides = [reachable(tables, first) for first in firsts]
    numbers = {state: n for side in sides for n, state in enumerate(side)}
    ends = np.arange(len(tables.transitions))
    low, high = states.leaving(tables.after(ends)).astype(int), np.zeros_like(ends)
    chasing = np.array([end for menu in sides[PURSUER].values() for end in menu])
    quarry = states.presence(np.array(list(sides[QUARRY]))[:, None])
    caught = meets(tables.sweeps(chasing), quarry, flees=False).astype(bool)
    low[chasing] = np.where(caught.any(0), caught.argmax(0), len(caught))
    high[chasing] = len(caught) - 1 - caught[::-1].argmax(0)

    def choices(menu):
        found = {}
        for n in menu:
            end = tables.transitions[n]
            move = end.chance, numbers[end.after], int(low[n]), int(high[n])
            found.setdefault(end.rank, []).append(move)
        return list(found.values())

    return [numbers[first] for first in firsts], [list(map(choices, s.values())) for s in sides]


def reachable(tables, start):
    menus, new = {}, [start]
    while new:
        for state, menu in zip(new, tables.menu(np.array(new), 1).tolist(), strict=True):
            first, size, _ = tables.menus[menu]
            menus[state] = range(first, first + size)
        after = {tables.transitions[end].after for state in new for end in menus[state]}
        new = np.array(sorted(after - menus.keys()), int)
        for state in new[tables.states.leaving(new)].tolist():
            menus[state] = ()
        new = [state for state in new.tolist() if state not in menus]
    return dict(sorted(menus.items(), key=lambda item: tables.states.items[item[0]].spot))


def halving(name, values, first):
    """An expression that finds the value for a state by binary search."""
    if len(set(values)) == 1:
        return str(values[0])
    half = len(values) // 2
    low, high = halving(name, values[:half], first), halving(name, values[half:], first + half)
    return f"({name}<{first + half}?{low}:{high})"


def command(side, first, choices):
    """One command for a run of states, given one choice of each."""
    name, updates = "qp"[side], []
    for n in range(max(map(len, choices))):
        moves = [moves[n] if n < len(moves) else (0.0, *moves[-1][1:]) for moves in choices]
        chance, after = (halving(name, [move[k] for move in moves], first) for k in range(2))
        turns = [
            f"(q>={low}&q<={high}?{CAUGHT}:{QUARRY})" if side else ESCAPED if low else PURSUER
            for *_, low, high in moves
        ]
        updates.append(f"{chance}:({name}'={after})&(t'={halving(name, turns, first)})")
    states = f"{name}>={first}&{name}<{first + len(choices)}" if choices[1:] else f"{name}={first}"
    return f"[] t={side}&{states} -> {'+'.join(updates)};"


def prism(starts, sides, block):
    """With `block` 1 there is a command for each state of each runner; else for so many."""
    has_choices = any(len(choices) > 1 for choices in sides[QUARRY])
    lines = ["mdp" if has_choices else "dtmc", "module duel", "t:[0..3] init 0;"]
    for name, start, moves in zip("qp", starts, sides, strict=True):
        lines.append(f"{name}:[0..{len(moves)}] init {start};")
    for side, moves in enumerate(sides):
        for first in range(0, len(moves), block):
            run = [choices or [[(1.0, 0, 1, 0)]] for choices in moves[first : first + block]]
            for rank in range(max(map(len, run))):
                lines.append(command(side, first, [each[min(rank, len(each) - 1)] for each in run]))
    return "\n".join([*lines, "endmodule"]), has_choices


def storm(scenario, block):
    """The chance of escape, and the CPU seconds that Storm took to build and to solve."""
    import stormpy

    text, has_choices = prism(*compiled(scenario), block)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "duel.prism")).write_text(text, encoding="utf-8")
        began = process_time()
        program = stormpy.parse_prism_program(str(path), simplify=False)
    question = f"P{'max' * has_choices}=? [t<{CAUGHT} U t={ESCAPED}]"
    properties = stormpy.parse_properties(question, program)
    model = stormpy.build_model(program, properties)
    built = process_time()
    answer = stormpy.model_checking(model, properties[0], only_initial_states=True)
    return answer.get_value(model.initial_states[0]), built - began, process_time() - built


def icepool(scenario):
    """Rounds are played until the chance that the chase is still going is under 1e-7."""
    from icepool import Die

    starts, sides = compiled(scenario)

    @cache
    def moves(side, state):
        weights = {move[1:]: round(move[0] * 10**10) for move in sides[side][state][0]}
        common = gcd(*weights.values())
        return Die({move: weight // common for move, weight in weights.items()})

    @cache
    def act(turn, quarry, pursuer):
        if turn == QUARRY:
            return moves(turn, quarry).map(
                lambda after, away, _: (ESCAPED, 0, 0) if away else (PURSUER, after, pursuer)
            )
        if turn == PURSUER:
            return moves(turn, pursuer).map(
                lambda after, low, high: (
                    (CAUGHT, 0, 0) if low <= quarry <= high else (QUARRY, quarry, after)
                )
            )
        return turn, quarry, pursuer

    chase = Die({(QUARRY, *starts): 1})
    while chase.probability("<", (CAUGHT, 0, 0)) > 1e-7:
        chase = chase.map(act, star=True, repeat=2)
    return float(chase.probability((ESCAPED, 0, 0)))
