"""The CPU time that each screen takes to open and to answer a key, small and ten times as large.

It is the time of the app's own process, until it has nothing more to draw. Animation is off.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from chase.play import parties
from chase.play.game import Game
from chase.play.save_file import Saver
from chase.play.settings import Settings
from chase.scenario.writing import to_toml
from tests.benchmarks.app import CHASE
from tests.benchmarks.odds_tracks import duel
from tests.benchmarks.terminal import Terminal

DOWN, ESCAPE = "\x1b[B", "\x1b"
# For each screen: the command, the keys that lead up to it, the one that opens it, and some more.
SCREENS = {
    "home": ([], [], "", [DOWN] * 3),
    "chase": (["play", "mine.toml", "--seed", "1"], [], "", ["1", "1", "u"]),
    "help": (["play", "mine.toml"], [], "?", [ESCAPE]),
    "calculator": (["play", "mine.toml"], [], "j", ["5", DOWN, "x", ESCAPE]),
    "planner": (["plan", "mine.toml"], [], "", [DOWN] * 4),
    "planner’s form": (["plan", "mine.toml"], [DOWN] * 4, "\r", [DOWN, "5", ESCAPE]),
    "party": ([], [], "y", [DOWN, ESCAPE]),
    "quick chase": ([], [], "g", [DOWN, ESCAPE]),
    "solo": ([], [], "s", [DOWN, ESCAPE]),
}


def furnish(home, scale):
    """A chase of 12 pieces, 4 past chases and a party of 1, each times `scale`."""
    os.environ["CHASE_HOME"] = str(home)
    Settings(animate=False, hints_seen=True).save()
    chase = duel(12 * scale, 4, 31)
    (home / "mine.toml").write_text(to_toml(chase), encoding="utf-8")
    for seed in range(4 * scale):
        Saver(Game.begin(chase, seed)).save()
    for number in range(scale):
        (sheet := home / f"{number}.toml").write_text(
            f'name = "Runner {number}"\nps = 12\nspd = {14 + number}', encoding="utf-8"
        )
        parties.add_file("Crew", sheet)


def settle(terminal):
    """Wait until the app is idle. It may work for a long while before it draws anything."""
    used = 0
    while terminal.cpu_seconds() - used > 0.02:  # A blinking cursor takes a little.
        used = terminal.cpu_seconds()
        terminal.rest(0.3)


def costs(home, command, before, opener, keys):
    """Milliseconds to open the screen, and for the slowest of the keys."""
    with Terminal([*CHASE, *command], home) as terminal:

        def cost(key):
            began = terminal.cpu_seconds()
            terminal.answer(key)
            settle(terminal)
            return 1000 * (terminal.cpu_seconds() - began)

        terminal.until("Help")
        started = 1000 * terminal.cpu_seconds()
        settle(terminal)
        for key in before:
            cost(key)
        return cost(opener) if opener else started, max(map(cost, keys))


def main():
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        furnish(Path(small), 1)
        furnish(Path(large), 10)
        print("| Screen | Opening | Ten times the size | Worst key | Ten times the size |")
        for name, steps in SCREENS.items():
            figures = zip(*(costs(home, *steps) for home in (small, large)), strict=True)
            cells = " | ".join(f"{ms:.0f} ms" for pair in figures for ms in pair)
            print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
