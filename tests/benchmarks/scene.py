"""What a frame of the side view costs, against its share of a second at 30 frames a second."""

import asyncio
from itertools import pairwise
from statistics import median, quantiles
from time import process_time

from textual.app import App

from chase.play.redaction import motion, track_view
from chase.play.scripted_replay import replayed
from chase.play.visibility import gm_sight
from chase.scenario.library import find
from chase.tui.scene.view import FRAMES_A_SECOND, Scene

SIZES = [(80, 9), (120, 22), (200, 38)]


class Host(App):
    """Writes each update's escape sequences as a terminal driver would, and notes the time."""

    def __init__(self):
        super().__init__()
        self.stamps = []

    def compose(self):
        yield Scene()

    def _display(self, screen, renderable):
        if renderable is not None:
            renderable.render_segments(self.console)
            self.stamps.append(process_time())


async def measure(size):
    """The CPU seconds between frames of Joe's chase, and those spent in a second at rest."""
    events, app, costs = replayed(find("joe")).events, Host(), []
    async with app.run_test(size=size):
        scene = app.query_one(Scene)
        for before, event in pairwise(events):
            app.stamps = [process_time()]
            scene.play(
                motion(gm_sight(before), event, gm_sight(event)), track_view(gm_sight(event)), 0.3
            )
            await asyncio.sleep(0.35)
            costs += [b - a for a, b in pairwise(app.stamps)]
        began = process_time()
        await asyncio.sleep(1)
        return costs, process_time() - began


def main():
    for width, rows in SIZES:
        costs, idle = asyncio.run(measure((width, rows)))
        usual, slow = median(costs), quantiles(costs, n=20)[-1]
        print(
            f"{width}x{rows}: {len(costs)} frames, median {usual * 1000:.1f} ms"
            f" ({usual * FRAMES_A_SECOND:.0%} of a frame's time),"
            f" 95th percentile {slow * 1000:.1f} ms; at rest {idle:.1%} of a core"
        )


if __name__ == "__main__":
    main()
