"""Applies one action to a batch of chases, asking the engine about whatever passes between runners.

Most moves touch nobody, and only change the actor's row. For the rest, the engine is asked once
for each distinct encounter and each distinct set of prospects, and its effects are kept in a table.
"""

from functools import cache

import numpy as np

from chase.engine import gaps
from chase.engine.actions.powers import consequences
from chase.engine.contact import meets
from chase.engine.encounters import Aftermath, Encounter, resolve
from chase.engine.ending import endings
from chase.engine.pending_rolls import rolls_for
from chase.engine.roll_tree import leaves
from chase.engine.state import Pending
from chase.odds.answer_table import AnswerTable
from chase.odds.arrays import Array, ColumnCache, Lookup, each_pair
from chase.odds.auto_powers import AutoPowers
from chase.odds.batch_state import Batch, TurnOrder, TurnStep
from chase.odds.moves import Moves
from chase.odds.state_index import ESCAPED, OUT
from chase.scenario.model import Power


class RefereeCache:
    """Takes a batch through one action. The engine is asked each distinct question only once."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._tables, self._states = batch, batch.tables, batch.states
        self._referee = batch.referee
        self._answers = AnswerTable(batch)
        self._caused = Lookup(self._effects_answer)
        self._powers = [AutoPowers(batch, row) for row in range(batch.size)]
        self._rolled = cache(self._rolls_of)
        self._encounters = [ColumnCache() for _ in batch.runners]
        self._endings, self._goes_on = ColumnCache(), Lookup(self._pair_goes_on)

    def follow(self, moves: Moves, step: TurnStep) -> None:
        """Make the moves, and settle all that comes of them."""
        batch, row, rows = self._batch, step.row, moves.rows
        if not rows.size:
            return
        self._tables.steps += 1
        self._tables.cells += rows.size
        unsettled = self._tables.affects_others(moves.transitions)
        watches_gap = row >= batch.fleeing and self._referee.scenario.escape_gap is not None
        acted = rows[row] > OUT if watches_gap else None
        touching, encounters = self._contacts(moves, row)
        batch.fix_lighting(rows, step)
        rows[row] = self._tables.after(moves.transitions)
        affecting = unsettled.nonzero()[0]
        self._share_changes(moves, row, affecting)
        if len(touching):
            unsettled[touching] = True
            touching, encounters = self._stop_at_foes(moves, row, touching, encounters)
        self._cause_effects(moves, moves.with_added(affecting, len(unsettled)))
        if len(touching):
            self._answers.apply(moves, touching, encounters)
        added = np.ones(len(moves.transitions) - len(unsettled), bool)
        unsettled, outrun = np.concatenate([unsettled, added]), None
        if acted is not None:
            last = ~self._states.takes_turns(moves.rows[step.at_once]).any(0)
            outrun = self._outrun(moves.rows) * (np.concatenate([acted, added]) & last)
            unsettled |= outrun.any(0)
        if len(which := unsettled.nonzero()[0]):
            self._settle(moves, which, None if outrun is None else outrun[:, which])
        self._let_go(moves, step.then)
        if self._powers[row].powers:  # One that it used just before may have left rolls pending.
            which = np.arange(len(moves.transitions))
        self._react(moves, which, step.then)

    def prepare(self, moves: Moves, order: TurnOrder) -> None:
        """Make the rolls and use the powers that come before the first action."""
        self._react(moves, np.arange(len(moves.transitions)), order)

    def _let_go(self, moves: Moves, order: TurnOrder) -> None:
        """Quarry that are ready to leave get away, unless someone acts first."""
        for quarry, sooner in self._batch.may_leave(order):
            away = self._states.leaving(moves.rows[quarry]).nonzero()[0]
            if sooner and len(away):
                acting = self._states.takes_turns(moves.rows.take(away, axis=1)[sooner])
                away = away[~acting.any(0)]
            moves.rows[quarry, away] = ESCAPED

    def _react(self, moves: Moves, changed: Array, order: TurnOrder) -> None:
        """The pending rolls in the `changed` moves, and then the next runner's `auto` powers."""
        self._face_rolls(moves, changed, order)
        powers = self._powers[self._batch.row_of[order[0].runner]]
        while powers.powers and (used := powers.due(moves.rows)):
            power, which, aims, each = used
            firsts = [self._rolled(powers.row, power, aimed) for aimed in aims]
            which, answers = moves.roll(which, self._answers, np.array(firsts)[each])
            self._answers.apply(moves, which, answers)
            # One that takes time is settled along with the action that the user then loses.
            if not power.actions:
                self._conclude(moves, which, order)
                self._face_rolls(moves, which, order)

    def _face_rolls(self, moves: Moves, which: Array, order: TurnOrder) -> None:
        states, row = self._states, 0
        while self._batch.has_pending_rolls and row < self._batch.size:
            owing = which[states.owes_roll(moves.rows[row, which])]
            if not len(owing := owing[self._batch.going(moves.rows.take(owing, axis=1))]):
                row += 1
                continue
            known = len(moves.transitions)
            numbers, each = np.unique(moves.rows[row, owing], return_inverse=True)
            due = (states.items[number].state.resources.pending[0] for number in numbers.tolist())
            firsts = np.array([self._rolled(row, pending) for pending in due])
            owing, answers = moves.roll(owing, self._answers, firsts[each])
            self._answers.apply(moves, owing, answers)
            self._conclude(moves, owing, order)
            which = moves.with_added(which, known)

    def _rolls_of(self, row: int, cause: Power | Pending, targets: tuple[int, ...] = ()) -> int:
        """The first of the engine's answers for a pending roll, or for one use of a power."""
        track, runner = self._referee.track, self._batch.runners[row]
        if isinstance(cause, Pending):
            rolls = rolls_for(track, runner, cause)
        else:
            rolls = consequences(track.scenario, runner, cause, targets, cause.actions)
        return self._answers.add([(chance, Aftermath(it.effects)) for chance, it in leaves(rolls)])

    def _conclude(self, moves: Moves, which: Array, order: TurnOrder) -> None:
        self._settle(moves, which, None)
        self._let_go(moves, order)

    def _cause_effects(self, moves: Moves, which: Array) -> None:
        """What the actions themselves do to anyone, such as a horror showing itself."""
        effects = self._tables.effects_of(moves.transitions[which])
        if len(causing := effects.nonzero()[0]):
            self._answers.apply(moves, which[causing], self._caused(effects[causing]))

    def _effects_answer(self, effects: int, _: int) -> int:
        return self._answers.add([(1.0, Aftermath(self._tables.effects.items[effects]))])

    def _share_changes(self, moves: Moves, row: int, which: Array) -> None:
        """A quarry's trail grows, and every runner's state learns of a changed piece."""
        if not len(which):
            return
        batch, tables, rows = self._batch, self._tables, moves.rows
        if batch.followers and row < batch.fleeing:
            trails = rows[batch.trails][row]
            trails[which] = tables.joined(trails[which], tables.routes(moves.transitions[which]))
        marks = tables.mark(moves.transitions[which])
        if len(marked := which[marks >= 0]):
            rows[: batch.size, marked] = tables.marked(
                rows[: batch.size, marked], marks[marks >= 0]
            )

    def _contacts(self, moves: Moves, row: int) -> tuple[Array, Array]:
        """The moves that reach a foe, and the first of the engine's answers to each."""
        batch, states, flees = self._batch, self._states, row < self._batch.fleeing
        side = batch.pursuers if flees else batch.quarry
        lines = states.line(moves.rows[side])
        near = lines <= self._tables.furthest(moves.transitions)
        if flees:
            near &= lines > states.line(moves.rows[row])
        if not len(which := np.logical_or.reduce(near).nonzero()[0]):
            return which, which
        foes = moves.rows[side].take(which, axis=1)
        present = states.presence(foes)
        met = np.asarray(meets(self._tables.sweeps(moves.transitions[which]), present, flees=flees))
        keys = states.as_foe(foes) * met
        if len(keys) > 1:
            nearest_first = np.where(met, present.line, self._referee.far).argsort(0, "stable")
            keys = np.take_along_axis(keys, nearest_first, 0)
        touching = keys[0].nonzero()[0]
        which, keys = which[touching], keys.take(touching, axis=1)
        lit = batch.lit(moves.rows.take(which, axis=1), row) if batch.torches[row] else 0
        own = 2 * states.course(moves.rows[row, which]) + lit

        def ask(n: int) -> tuple[int, bool]:
            self._tables.rulings += 1
            foes = tuple(filter(None, (states.all_foes.items[foe] for foe in keys[:, n])))
            runner, state, *_ = states.items[moves.rows[row, which[n]]]
            course = (
                self._referee.lit_course(runner) if own[n] % 2 else self._referee.courses[runner]
            )
            encounter = Encounter(runner, foes, course.now(state))
            return self._answers.add(leaves(resolve(self._referee, encounter))), True

        return which, self._encounters[row](np.vstack([keys, own]), ask)

    def _stop_at_foes(
        self, moves: Moves, row: int, which: Array, encounters: Array
    ) -> tuple[Array, Array]:
        """Roll the encounters. Gives the moves that result, and the answer for each."""
        which, answers = moves.roll(which, self._answers, encounters)
        foes = self._answers.stopped_by(answers)
        if len(stops := (foes >= 0).nonzero()[0]):
            at, halted = which[stops], self._tables.halted
            moves.rows[row, at] = each_pair(
                halted, moves.transitions[at], moves.rows[foes[stops], at]
            )
        return which, answers

    def _outrun(self, rows: Array) -> Array:
        """For each quarry, a bit for each pursuer that it has outrun."""
        batch, outrun = self._batch, np.zeros_like(rows[self._batch.quarry])
        for bit, pursuer in enumerate(rows[batch.pursuers]):
            pair = self._states.between(pursuer, rows[batch.quarry], "winning_gap")
            outrun |= np.left_shift(gaps.has_outrun(*pair), bit, dtype=np.intp)
        return outrun

    def _settle(self, moves: Moves, which: Array, outrun: Array | None) -> None:
        batch, rows = self._batch, moves.rows.take(which, axis=1)
        keys = self._states.prospects(rows[: batch.size])
        # In a crowd, most chases are passed over here: some one pursuer is still after each quarry.
        asked = np.arange(len(which))
        if batch.size > 2:
            chased = self._goes_on(keys[batch.quarry, None], keys[None, batch.pursuers]).any(1)
            doubt = (~chased & (keys[batch.quarry] > 0)).any(0)
            asked = np.flatnonzero(doubt if outrun is None else doubt | outrun.any(0))
        keys = (keys if outrun is None else np.vstack([keys, outrun])).take(asked, axis=1)
        answers = self._endings(
            keys, lambda n: self._ending(keys[:, n].tolist(), rows[:, asked[[n]]])
        )
        if len(changed := answers.nonzero()[0]):
            self._answers.apply(moves, which[asked[changed]], answers[changed])
        if batch.followers:
            batch.forget_trails(rows := moves.rows.take(which, axis=1))
            moves.rows[batch.trails, which] = rows[batch.trails]

    def _pair_goes_on(self, quarry: int, pursuer: int) -> int:
        """Whether a chase of just two runners with these prospects would go on."""
        own, its = (self._states.all_prospects.items[number] for number in (quarry, pursuer))
        if not (own and its):
            return 0
        pair = {self._referee.quarry[0]: own, self._referee.pursuers[0]: its}
        return not endings(self._referee, pair, (), lambda *_: 0)

    def _ending(self, key: list[int], chase: Array) -> tuple[int, bool]:
        """The engine's answer, and whether it holds for every chase with this key."""
        batch, states, measured = self._batch, self._states, []
        self._tables.rulings += 1

        def gap(pursuer: int, quarry: int) -> int:
            measured.append(pursuer)
            pair = states.between(chase[batch.row_of[pursuer]], chase[batch.row_of[quarry]])
            return int(np.sum(gaps.gap(*pair)))

        prospects = zip(batch.runners, key, strict=False)
        in_play = {runner: its for runner, n in prospects if (its := states.all_prospects.items[n])}
        outrun = [
            (pursuer, quarry)
            for quarry, bits in zip(batch.runners, key[batch.size :], strict=False)
            for bit, pursuer in enumerate(batch.runners[batch.pursuers])
            if bits >> bit & 1
        ]
        effects = tuple(endings(self._referee, in_play, outrun, gap))
        return self._answers.add([(1.0, Aftermath(effects))]) if effects else 0, not measured
