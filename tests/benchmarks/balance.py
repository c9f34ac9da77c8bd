"""Seeded parties with Spd from 10 to 25: how often every runner ends up near the odds asked for.

python -m tests.benchmarks.balance [FIRST_SEED [PARTIES [tuner|generator|quick ...]]]
"""

import sys
from random import Random
from statistics import median
from time import process_time

from attrs import evolve

from chase.cli.main import tune_interpreter
from chase.planning.document import edited
from chase.planning.generating.generate import build
from chase.planning.generating.party import Danger, build_for_party, quick_chase
from chase.planning.goal import EACH_NEAR, Goal
from chase.planning.tuning import tune
from chase.scenario.characters import cast
from chase.scenario.model import Side, Style, copies
from chase.scenario.reading import parse
from chase.scenario.writing import to_toml
from tests.chases import escape_of

FIRST_SEED, PARTIES, AIM = 5000, 50, 0.9
WANTED = (0.5, 0.6, 0.7, 0.8)


def drawn(random):
    """Four to six of the cast with new speeds, and one foe."""
    sheets = [evolve(sheet, style=Style.SENSIBLE) for sheet in cast().values()]
    heroes, foes = ([sheet for sheet in sheets if sheet.side is side] for side in Side)
    party = [
        evolve(random.choice(heroes), name=f"Hero {n + 1}", spd=random.randint(10, 25))
        for n in range(random.randint(4, 6))
    ]
    return party, random.choice(foes)


def timed(work, *arguments):
    start = process_time()
    return work(*arguments), process_time() - start


def tuner(seed, random):
    """The party is put at the start of a track made for a duel, and the first change is applied."""
    (party, foe), wanted = drawn(random), random.choice(WANTED)
    foes = copies(evolve(foe, count=random.randint(2, 4), delay=2))
    text = to_toml(evolve(build(None, seed).scenario, runners=(*party, *foes)))
    found, seconds = timed(tune, parse(text, "party"), Goal(wanted))
    return edited(text, (*found.suggestions, found.now)[0].edits), wanted, seconds


def generator(seed, random):
    (party, foe), wanted = drawn(random), random.choice(WANTED)
    foes = [foe] * random.randint(2, 4)
    made, seconds = timed(build_for_party, None, seed, wanted, party, foes)
    return to_toml(made.scenario), wanted, seconds


def quick(seed, random):
    (party, foe), danger = drawn(random), random.choice(list(Danger))
    made, seconds = timed(quick_chase, party, foe, random.randint(1, 6), None, danger, seed)
    return to_toml(made.scenario), danger.escape, seconds


def measured(job, seeds):
    """Prints how the job did, checking each file afresh on a full sample. Gives the share met."""
    met, times, solves = 0, [], []
    for seed in seeds:
        text, wanted, seconds = job(seed, Random(seed))
        escape, solve = timed(escape_of, parse(text, "balanced"))
        chances = [fate.escaped for fate in escape.fates.values()]
        if all(abs(chance - wanted) <= EACH_NEAR for chance in chances):
            met += 1
        else:
            print(f"  seed {seed}: {wanted:.0%} gave", *(f"{chance:.0%}" for chance in chances))
        times.append(seconds)
        solves.append(solve)
    print(
        f"{job.__name__}: {met} of {len(seeds)} within 15 points."
        f" CPU: median {median(times):.1f} s, most {max(times):.1f} s,"
        f" {sum(times) / sum(solves):.1f}x one full sample.",
        flush=True,
    )
    return met / len(seeds)


def main(first=FIRST_SEED, parties=PARTIES, *names):
    tune_interpreter()
    seeds = range(int(first), int(first) + int(parties))
    jobs = [job for job in (tuner, generator, quick) if not names or job.__name__ in names]
    shares = {job: measured(job, seeds) for job in jobs}
    sys.exit(any(share < AIM for job, share in shares.items() if job is not quick))


if __name__ == "__main__":
    main(*sys.argv[1:])
