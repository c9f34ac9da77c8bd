"""How long a party waits for its odds, on two seeded chases and on any files that are named.

`--against` names another checkout, whose `chase odds` is timed in the same run. All is CPU time.
"""

import os
import resource
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import chase.odds.forecast  # noqa: F401 - the worker process has it loaded too
from chase.cli.main import tune_interpreter
from chase.planning.warnings import analyse
from chase.play.game import Game
from chase.play.review import Review, review
from chase.report.odds_commentary import live_odds
from chase.scenario.library import find
from chase.scenario.writing import to_toml
from tests.benchmarks.odds_tracks import crowd


def command_seconds(checkout, path):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "chase", "odds", str(path)]
    env = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run(command, cwd=checkout, env=env, capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def until(answers, wanted=object):
    began = process_time()
    next(answer for answer in answers if isinstance(answer, wanted))
    return process_time() - began


def played(scenario):
    """A finished game. It has a track of its own, so no tables have been made for it yet."""
    game = Game.begin(scenario, 1)
    game.run_to_end()
    return game


def row(path, against):
    scenario, quiet = find(str(path)), lambda _: None
    ours = command_seconds(Path.cwd(), path)
    ratio = f"{command_seconds(against, path) / ours:.1f}×" if against else ""
    moments = played(scenario).events[:20]
    first, *later = (until(live_odds({0: e}, scenario.players, None, {}, quiet)) for e in moments)
    edit, debrief = until(analyse(scenario, quiet)), until(review(played(scenario), quiet), Review)
    seconds = " | ".join(f"{it:.2f} s" for it in (first, median(later), edit, debrief))
    return f"| {path.stem} | {ours:.2f} s | {ratio} | {seconds} |"


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--seed", type=int, default=700)
    parser.add_argument("files", nargs="*", type=Path)
    args = parser.parse_args()
    tune_interpreter()
    print("| Chase | `chase odds` | Faster by | First odds | After an action | Planner | Debrief |")
    with TemporaryDirectory() as folder:
        for seed in (args.seed, args.seed + 1):
            args.files.append(path := Path(folder, f"seed-{seed}.toml"))
            path.write_text(to_toml(crowd(12, 3, seed)), encoding="utf-8")
        for path in args.files:
            print(row(path.resolve(), args.against), flush=True)


if __name__ == "__main__":
    main()
