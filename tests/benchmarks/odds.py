"""Our odds against Storm's and icepool's, from a loaded scenario to the answer.

Needs the peers: pip install -e ".[peers]". A seed on the command line gives other tracks.
"""

import sys
import tracemalloc
from time import perf_counter, process_time

from chase.cli.main import tune_interpreter
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from tests.benchmarks import odds_peers as peers
from tests.benchmarks.odds_tracks import crowd, duel

TRACKS = {"open": 8, "obstacles": 2}
WHOLE = 10**6


def ours(scenario):
    referee = Referee(Track(scenario))
    return Forecaster(referee).escape(referee.start().chase)


def timed(work, *args, runs=3):
    """The quickest of some runs: CPU seconds, wall seconds and the answer."""
    found = []
    for _ in range(runs):
        cpu, wall = process_time(), perf_counter()
        answer = work(*args)
        found.append((process_time() - cpu, perf_counter() - wall, answer))
    return min(found, key=lambda run: run[0])


def against_storm(scenario, block, cpu, chance, runs):
    took, _, (answer, build, solve) = timed(peers.storm, scenario, block, runs=runs)
    assert abs(answer - chance) < 1e-5, (answer, chance)
    return f"{took / cpu:.1f}× ({build * 1000:,.0f} + {solve * 1000:,.0f})"


def row(pieces, track, style, seed):
    scenario, runs = duel(pieces, TRACKS[track], seed, style), 3 if pieces < 80 else 1
    cpu, wall, escape = timed(ours, scenario, runs=runs + 1)
    cells = [pieces, track, style, f"{cpu * 1000:,.0f} / {wall * 1000:,.0f}"]
    # With a command for each state, Storm takes a minute or two over 80 pieces.
    cells.append(against_storm(scenario, 1, cpu, escape.mean, runs) if pieces < 80 else "")
    cells.append(against_storm(scenario, WHOLE, cpu, escape.mean, runs))
    if pieces == 8 and style != "best":
        took, _, answer = timed(peers.icepool, scenario, runs=runs)
        assert abs(answer - escape.mean) < 1e-5, (answer, escape.mean)
        cells.append(f"{took / cpu:.0f}×")
    return "| " + " | ".join(map(str, [*cells, ""][:7])) + " |"


def main():
    tune_interpreter()
    seed = int(sys.argv[1]) if sys.argv[1:] else 7
    print("Times are in ms. Storm's are CPU time to build + to solve; ratios are of all CPU time.")
    print(
        "| Pieces | Track | Quarry | Ours, CPU / wall | Storm, commands | Storm, search | icepool |"
    )
    for pieces in (8, 25, 80):
        for track in TRACKS:
            for style in ("sensible", "reckless", "best"):
                print(row(pieces, track, style, seed), flush=True)
    for track, every in TRACKS.items():
        cpu, wall, escape = timed(ours, crowd(25, every, seed))
        print(f"4 against 3, {track}, {escape.method}: {cpu:.2f} s CPU, {wall:.2f} s wall")
    tracemalloc.start()
    ours(duel(80, TRACKS["open"], seed, "best"))
    print(f"80 pieces, open, best: {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MiB at most")


if __name__ == "__main__":
    main()
