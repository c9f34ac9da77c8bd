"""The chases that a solo player meets, for the benchmarks that measure them."""

from attrs import evolve

from chase.planning.generating.themes import themes
from chase.play.solo.heroes import on_side, rolled_up
from chase.play.solo.night import CHASES, Difficulty, Passage, Result, nightfall, take
from chase.play.solo.night_chases import drafts
from chase.scenario.model import Side


def draw(night, number, known, quick=False):
    """The chase that a player gets who does not hurry the generator."""
    return list(drafts(night, number, known, quick=quick))[-1]


def chases(side, count, first_seed=0, quick=False):
    """Yields each night and its chase: four to a night, on normal, for rolled-up characters."""
    known = themes()
    for number in range(count):
        seed, place = first_seed + number // CHASES, number % CHASES
        if not place:
            hero = on_side(rolled_up(seed), side)
            night = nightfall("n", seed, hero, Difficulty.NORMAL, undo=False, real_dice=False)
        night = take(night, Passage(night.theme(place, list(known))))
        yield night, draw(night, place, known, quick=quick)
        night = evolve(night, passage=None, results=(*night.results, Result("", True)))


def sides(named):
    return list(map(Side, named or Side))
