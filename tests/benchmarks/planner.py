"""The planner on random duels of 25 pieces, against one plain solve of the same chase."""

import asyncio
import os
import sys
from itertools import count, islice
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from textual import events

from chase.cli.main import tune_interpreter
from chase.planning.goal import Goal
from chase.planning.tuning import tune
from chase.scenario.model import all_pieces
from chase.scenario.writing import to_toml
from chase.tui.app import ChaseApp
from chase.tui.planner.screen import PlannerScreen
from tests.chases import escape_of, random_scenario

DUELS, PIECES = 12, 25
AIMS = {"one solve": None, "key to echo": None, "key to odds": 0.25, "tune to 70%": 3}


def duels(first_seed):
    """Those whose outcome is in doubt, since the others are quick to solve."""
    for seed in count(first_seed):
        scenario = random_scenario(seed, 14 + seed % 10)
        if (
            len(list(all_pieces(scenario.track))) == PIECES
            and 0.05 < escape_of(scenario).mean < 0.95
        ):
            yield scenario


def seconds(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


async def until(wanted):
    while not wanted():
        await asyncio.sleep(0.001)


async def typing(scenario):
    """The slowest of three digits typed into a length: to its echo, and to the new odds."""
    app = ChaseApp(lambda: PlannerScreen(text=to_toml(scenario)))
    async with app.run_test(size=(120, 40)) as pilot:
        screen, echoes, answers = app.screen, [], []
        await pilot.press("down", "down", "down", "enter", "down", "1", "2")
        for key in ("5", "backspace", "0"):
            await until(lambda: screen.plan.forecast)
            await pilot.pause()
            before, field, start = screen.plan, app.focused, perf_counter()
            typed = field.value
            app.post_message(events.Key(key, key if key.isdigit() else None))
            await until(lambda: field.value != typed)  # noqa: B023
            echoes.append(perf_counter() - start)
            await until(lambda: key == "backspace" or screen.plan is not before)  # noqa: B023
            await until(lambda: screen.plan.forecast)
            answers.append(perf_counter() - start)
    return max(echoes), max(answers)


def main():
    tune_interpreter()
    first_seed = int(sys.argv[1]) if len(sys.argv) > 1 else 9000
    rows = []
    with TemporaryDirectory() as home:
        for scenario in islice(duels(first_seed), DUELS):
            # A folder each, or the planner would offer to restore the last one's unsaved work.
            os.environ["CHASE_HOME"] = f"{home}/{len(rows)}"
            solve, tuned = seconds(escape_of, scenario), seconds(tune, scenario, Goal(0.7))
            rows.append((solve, *asyncio.run(typing(scenario)), tuned))
    print(f"{DUELS} duels of {PIECES} pieces, from seed {first_seed}: median, worst, and ratio.")
    for (name, aim), times in zip(AIMS.items(), zip(*rows, strict=True), strict=True):
        ratio = median(taken / row[0] for taken, row in zip(times, rows, strict=True))
        met = f"  {sum(taken <= aim for taken in times)} within {aim} s" if aim else ""
        print(f"{name:<14}{median(times):6.3f} s {max(times):6.3f} s {ratio:6.1f}x{met}")


if __name__ == "__main__":
    main()
