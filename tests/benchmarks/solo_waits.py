"""What a solo player could have to wait for: python -m tests.benchmarks.solo_waits

It gives CPU seconds, on the second chase of each of several nights on hard. The nemesis's moves are
timed against a player who chooses at random, which is the worst case for its tables.
"""

from random import Random
from statistics import median
from time import process_time

from chase.cli.main import tune_interpreter
from chase.planning.generating.themes import themes
from chase.play.solo.heroes import on_side, rolled_up
from chase.play.solo.night import Difficulty, nightfall
from chase.play.solo.night_chases import drafts, set_off
from chase.scenario.model import Side

SEEDS = range(6000, 6005)


def timed(night, known):
    """The time to the first draft and to the last, and that of each of the nemesis's moves."""
    began = process_time()
    made = [(process_time() - began, draft) for draft in drafts(night, 1, known)]
    whole, game, random = process_time() - began, set_off(night, made[-1][1]), Random(night.seed)
    moves = []
    while (runner := game.acting) is not None:
        if game.person_decides(runner):
            game.choose(random.choice(game.referee.choices(game.chase, runner)))
        else:
            began = process_time()
            game.choose(game.by_style())
            moves.append(process_time() - began)
    return made[0][0], whole, max(moves, default=0)


def main():
    tune_interpreter()
    known, options = themes(), {"undo": False, "real_dice": False}
    for side in Side:
        heroes = ((seed, on_side(rolled_up(seed), side)) for seed in SEEDS)
        nights = (nightfall("n", *each, Difficulty.HARD, **options) for each in heroes)
        columns = zip(*(timed(night, known) for night in nights), strict=True)
        print(f"As {side}: median and worst")
        names = "first draft", "whole search", "the nemesis's slowest move"
        for name, seconds in zip(names, columns, strict=True):
            print(f"  {name:<28}{median(seconds):6.2f} s{max(seconds):6.2f} s")


if __name__ == "__main__":
    main()
