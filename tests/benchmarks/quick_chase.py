"""A chase right now, from Enter to the chase screen, for seeded parties of four."""

import asyncio
import os
import sys
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from chase.cli.main import tune_interpreter
from chase.play import parties
from chase.tui.screens.chase import ChaseScreen
from tests.pilots import driving

CHASES, AIM = 10, 3


async def seconds(random):
    for name in ("Ann", "Bo", "Cy", "Di"):
        sheet = f'name = "{name}"\nps = {random.randint(9, 20)}\nspd = {random.randint(10, 25)}\n'
        parties.add_pasted("Crew", name, sheet)
    async with driving() as app:
        await app.press("g", "1", *(str(random.randint(1, most)) for most in (9, 4, 7, 3)))
        start = perf_counter()
        await app.burst("enter")
        await app.until(lambda: isinstance(app.screen, ChaseScreen) and app.screen.is_mounted)
        taken = perf_counter() - start
        await app.rests()
        return taken


def main():
    tune_interpreter()
    random = Random(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
    with TemporaryDirectory() as home:
        os.environ["CHASE_HOME"] = home
        times = [asyncio.run(seconds(random)) for _ in range(CHASES)]
    met = sum(taken <= AIM for taken in times)
    print(
        f"median {median(times):.2f} s, worst {max(times):.2f} s, {met} of {CHASES} within {AIM} s"
    )


if __name__ == "__main__":
    main()
