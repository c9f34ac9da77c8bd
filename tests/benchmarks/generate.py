"""200 generated chases: that each loads, ends and meets its odds, and what it takes to make."""

import sys
from collections import Counter
from random import Random
from statistics import median, quantiles
from time import process_time

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.chooser import Chooser
from chase.odds.forecast import Forecaster
from chase.planning.generating.generate import build
from chase.planning.generating.quality_checks import DECISIONS, margin_for
from chase.planning.generating.themes import themes
from chase.play.game import Game
from chase.scenario.characters import cast
from chase.scenario.library import find
from chase.scenario.model import Act, Side, Style
from chase.scenario.reading import parse
from chase.scenario.writing import to_toml

SEEDS = 200
ESCAPES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
CLEARLY = 0.005
BEST = {0: Style.BEST, 1: Style.SENSIBLE}


def timed(work, *args, **keys):
    start = process_time()
    return work(*args, **keys), process_time() - start


def escape_of(scenario, styles):
    referee = Referee(Track(scenario))
    return Forecaster(referee, styles).escape(referee.start().chase).mean


def checked(made, seed):
    """Whether the printed file, read afresh, is the same chase, ends, and has its odds."""
    scenario = parse(to_toml(made.scenario), "generated")
    Game.begin(scenario, seed).run_to_end()
    odds = escape_of(scenario, dict.fromkeys((0, 1), Style.SENSIBLE))
    return scenario == made.scenario and abs(odds - made.asked) <= 0.05


def weigh(choices, odds, tally):
    """Count each kind of choice that is on offer, and whether it is clearly right or wrong."""
    offers = list(zip(choices, odds, strict=True))
    for act in (Act.CAREFUL, Act.FLAT_OUT, Act.JUMP, Act.TRICK, Act.HIDE):
        compare(act, [(choice.kind.word == act, chance) for choice, chance in offers], tally)
    routes = [(choice.routes, chance) for choice, chance in offers if choice.routes]
    compare("first route", [(taken == routes[0][0], chance) for taken, chance in routes], tally)


def compare(kind, offers, tally):
    these, rest = ([chance for its, chance in offers if its is wanted] for wanted in (True, False))
    if these and rest:
        gain = max(these) - max(rest)
        tally[kind, (gain > CLEARLY) - (gain < -CLEARLY)] += 1


def play_best(scenario, dice, tally):
    referee = Referee(Track(scenario))
    forecaster, chase = Forecaster(referee, BEST), referee.start().chase
    sensible = Chooser(referee)
    while (runner := referee.acting(chase)) is not None:
        choices = referee.choices(chase, runner)
        if runner == 0 and len(choices) > 1:
            odds = [escape.mean for escape in forecaster.by_choice(chase, 0, choices)]
            weigh(choices, odds, tally)
            choice = forecaster.best_choice(chase, 0)
        else:
            choice = sensible.choose(chase, runner, Style.SENSIBLE)
        chances, steps = zip(*referee.outcomes(chase, runner, choice), strict=True)
        chase = dice.choices(steps, chances)[0].chase


def pairs(anyone):
    """The theme's own picks, or every pair of the cast in turn."""
    sides = {side: [who for who in cast().values() if who.side is side] for side in Side}
    every = [{"quarry": q, "pursuer": p} for q in sides[Side.QUARRY] for p in sides[Side.PURSUER]]
    return every if anyone else [{}]


def report(made, times, unit, valid):
    points = [float(chase.margin) * 100 for chase in made]
    decisions = [float(chase.decisions) for chase in made]
    low, high = DECISIONS
    print(f"{valid} of {len(made)} load, end and are within 5 points of their odds")
    print(f"{sum(c.margin >= margin_for(c.asked) for c in made)} have their margin:", end=" ")
    print(f"least {min(points):.1f} points, median {median(points):.1f}")
    print(f"{sum(low <= n <= high for n in decisions)} have {low} to {high} decisions:", end=" ")
    print(f"from {min(decisions):.1f} to {max(decisions):.1f}")
    print(f"{sum(taken <= 1 for taken in times)} took a second of CPU or less")
    spread = {"median": median(times), "95th": quantiles(times, n=20)[-1], "most": max(times)}
    for name, taken in spread.items():
        print(f"  {name:<8}{taken:5.2f} s {taken / unit:6.1f}x solving joe for best play")


def main():
    """`cast` as an argument runs every pair of the cast, suited to the theme or not."""
    known, who = list(themes().values()), pairs("cast" in sys.argv)
    unit = median(timed(escape_of, find("joe"), BEST)[1] for _ in range(5))
    runs = [
        timed(build, known[n // 9 % len(known)], n, ESCAPES[n % 9], **who[n * 7 % len(who)])
        for n in range(SEEDS)
    ]
    made, times = zip(*runs, strict=True)
    report(made, times, unit, sum(map(checked, made, range(SEEDS))))
    tally = Counter()
    for seed, chase in enumerate(made):
        play_best(chase.scenario, Random(seed), tally)
    print("In one game of each at best play, how often a choice on offer was right, even, wrong:")
    for kind in sorted({kind for kind, _ in tally}):
        print(f"  {kind:<12}", *(f"{tally[kind, verdict]:5}" for verdict in (1, 0, -1)))


if __name__ == "__main__":
    main()
