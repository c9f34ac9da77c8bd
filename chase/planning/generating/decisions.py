"""Counting how often a duel puts a real decision before the player."""

from fractions import Fraction
from typing import NamedTuple

from chase.engine.roll_tree import Roll
from chase.engine.state import ChaseState
from chase.odds.certainty import certain_result
from chase.odds.chooser import Chooser
from chase.odds.forecast import Forecaster
from chase.odds.results import SKETCH, Method, Progress
from chase.planning.generating.seeded_random import SeededRandom, round_stably
from chase.scenario.model import Style

_PLAYS = 16
_TIE, _MISTAKE = Fraction(1, 100), Fraction(3, 100)


class Decisions(NamedTuple):
    """Averages for one playing of a chase, up to the point where its result is certain."""

    asked: Fraction
    idle: Fraction
    """Those in which the best two choices are within a point."""
    dilemmas: Fraction
    """Those in which `sensible` is wrong by three points or more."""
    gambles: Fraction
    """The dilemmas in which the right move goes further than the usual one, and needs a roll."""


def count_decisions(
    sensible: Forecaster, start: ChaseState, random: SeededRandom, progress: Progress | None
) -> Decisions | None:
    """Play a chase several times, half by `sensible` and half by best play, weighing each choice.

    None if it is too large for best play to be worked out exactly.
    """
    referee = sensible.referee
    side = referee.scenario.players
    [player] = referee.scenario.on(side)
    best, chooser = sensible.restyled({player: Style.BEST}), Chooser(referee, sensible.styles)
    if best.escape(start, progress, SKETCH).method is not Method.EXACT:
        return None
    asked = idle = dilemmas = gambles = 0
    for play in range(_PLAYS):
        chase = start
        while (runner := referee.acting(chase)) is not None:
            choice, choices = chooser.choose(chase, runner), referee.choices(chase, runner)
            if runner == player and choices[1:]:
                if certain_result(sensible, chase, player, progress) is not None:
                    break
                odds = best.by_choice(chase, player, [choice, *choices], progress, SKETCH)
                usual, *each = (round_stably(it.outright(side)) for it in odds)
                top, second, *_ = sorted(each, reverse=True)
                asked += 1
                idle += top - second < _TIE
                right, is_dilemma = choices[each.index(top)], top - usual >= _MISTAKE
                dilemmas += is_dilemma
                faster = right.distance > choice.distance > 0 and isinstance(right.tree, Roll)
                gambles += is_dilemma and faster
                choice = right if play % 2 else choice
            chase = random.weighted(list(referee.outcomes(chase, runner, choice))).chase
    return Decisions(*(Fraction(count, _PLAYS) for count in (asked, idle, dilemmas, gambles)))
