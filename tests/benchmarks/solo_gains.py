"""Whether any pick between chases is nearly always right: python -m tests.benchmarks.solo_gains

Each pick is first given its worth in each chase, in points of the chance of winning with `sensible`
play. That of a knack, the road or a wound is exact. A thing or a power is used at the first moment
at which it gains more than some threshold, over several playings of the chase; each has the one
threshold that serves it best over all chases.

Then, at each break of each night, every three gains that could be offered are set beside the road,
and beside rest if the hero is wounded. The right pick is the one that gives the best chance of
winning the night. A thing is counted in the one chase to come in which it helps most.
"""

import sys
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations, product
from math import prod
from statistics import mean

from attrs import evolve

from chase.cli.main import tune_interpreter
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.play import other_actions
from chase.play.game import Game
from chase.play.solo.gains import GAINS, ITEMS, Sort, new_to
from chase.play.solo.night import CHASES, OFFERED, Boon
from chase.play.solo.night_chases import set_off
from chase.scenario.model import Side
from tests.benchmarks.solo_nights import chases, sides

NIGHTS, FIRST_SEED, PLAYS = 10, 8000, 10
THRESHOLDS = (0.02, 0.05, 0.1, 0.2, 0.3)
USED = [name for name, gain in GAINS.items() if gain.sort is not Sort.KNACK]
ROAD, REST = "the better road", "rest"
WOUNDS = {Side.QUARRY: 2, Side.PURSUER: 1}
"""What a usual loss, or a usual two catches, leave."""


@lru_cache(8)
def odds_of(scenario):
    return Forecaster(Referee(Track(scenario)))


def chance(game):
    return odds_of(game.scenario).escape(game.chase).outright(game.seating.side)


def gains_now(game, player):
    """What each thing and power would gain if it were used now."""
    now, found = chance(game), {}
    offers = [it for _, it in other_actions.other_actions(game, player) if not isinstance(it, str)]
    by_name = {GAINS[name].name: name for name in USED}
    powers = [it for it in offers if it.detail in by_name]
    after = odds_of(game.scenario).by_choice(game.chase, player, powers) if powers else []
    for power, escape in zip(powers, after, strict=True):
        found[by_name[power.detail]] = escape.outright(game.seating.side) - now
    for item in (it for it in offers if it.kind.name in ITEMS):
        copy = Game(list(game.past), game.seed)
        copy.seating = game.seating
        other_actions.take(copy, player, item)
        found[item.kind.name] = max(found.get(item.kind.name, -1), chance(copy) - now)
    return found


def worths(night, drawn):
    """The chase's plain chance, and what each pick adds to it, by threshold."""
    bare = evolve(night, kit=())
    opening = set_off(evolve(night, kit=tuple(USED)), drawn)
    plain, [player] = chance(opening), drawn.on(night.hero.side)
    found = defaultdict(Counter)
    for play in range(PLAYS):
        game, spent = opening.scratch(), set()
        game.seed += play
        while True:
            if game.acting in (player, None):
                for (name, gain), least in product(gains_now(game, player).items(), THRESHOLDS):
                    if gain >= least and (name, least) not in spent:
                        spent.add((name, least))
                        found[name][least] += gain / PLAYS
            if game.acting is None:
                break
            game.choose(game.by_style(), decided=game.needs_a_person())
    changed = {name: evolve(bare, kit=(name,)) for name in GAINS if name not in USED}
    changed[ROAD] = evolve(bare, passage=evolve(night.passage, boon=Boon.HURRY))
    changed[REST] = evolve(bare, wounds=WOUNDS[night.hero.side])
    for name, other in changed.items():
        found[name] = dict.fromkeys(THRESHOLDS, chance(set_off(other, drawn)) - plain)
    return plain, found


def night_chance(chances, losses):
    """The last must be won, and at most one may be lost in all."""
    *earlier, last = (min(1, max(0, it)) for it in chances)
    one_lost = sum((1 - p) * prod(earlier[:n] + earlier[n + 1 :]) for n, p in enumerate(earlier))
    return last * (prod(earlier) + (0 if losses else one_lost))


def value(pick, ahead, wounded, losses):
    """`ahead` has the plain chance and the worths of each chase to come."""
    everywhere = range(len(ahead))
    once = pick in GAINS and GAINS[pick].sort is Sort.THING
    uses = [[0]] if pick == ROAD else [[n] for n in everywhere] if once else [everywhere]

    def with_it(used):
        for number, (plain, worth) in enumerate(ahead):
            gain = worth[pick] if number in used and pick != REST else 0
            yield plain + gain + (worth[REST] if wounded and pick != REST else 0)

    return max(night_chance(with_it(used), losses) for used in uses)


def measure(side, nights, seed):
    played = [
        (night, *worths(night, drawn))
        for night, drawn in chases(side, nights * CHASES, seed, quick=True)
        if night.results
    ]
    picks = [*GAINS, ROAD, REST]
    least = {
        pick: max(THRESHOLDS, key=lambda it: sum(found[pick][it] for *_, found in played))
        for pick in picks
    }
    worth = [
        (plain, {pick: found[pick][least[pick]] for pick in picks}) for _, plain, found in played
    ]
    offered, right = Counter(), Counter()
    for (number, (night, *_)), wounded in product(enumerate(played), (False, False, True)):
        ahead = worth[number : number + CHASES - len(night.results)]
        lost = wounded and side is Side.QUARRY
        values = {pick: value(pick, ahead, wounded, lost) for pick in picks}
        for three in combinations(new_to(night.hero, ()), OFFERED):
            offer = (*three, ROAD, *[REST] * wounded)
            offered.update(offer)
            right[max(offer, key=values.get)] += 1
    for pick in sorted(offered, key=lambda it: -right[it] / offered[it]):
        points = abs(mean(each[pick] for _, each in worth)) * 100
        name = GAINS[pick].name if pick in GAINS else pick
        print(f"  {name:<20}{points:5.1f} points a chase, right {right[pick] / offered[pick]:4.0%}")


def main():
    """The arguments, if any, are the number of nights, the first one's seed and a side."""
    nights, seed = map(int, sys.argv[1:3] or (NIGHTS, FIRST_SEED))
    tune_interpreter()
    for side in sides(sys.argv[3:]):
        print(f"As {side}, {nights} nights, wounded at one break in three. Goal: none over 50%")
        measure(side, nights, seed)


if __name__ == "__main__":
    main()
