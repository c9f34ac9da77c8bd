"""The app in a terminal: first frame, keys, animation, idling and memory, small and large."""

import json
import os
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

from attrs import evolve

from chase.play.game import Game
from chase.play.save_file import Saver
from chase.play.seating import seated
from tests.benchmarks.terminal import Terminal
from tests.chases import scenario

CHASE = [sys.executable, "-m", "chase"]
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("empty app")
Empty().run()
"""


def throng(seed=1):
    """Twelve runners on 200 pieces, with the pursuers too far behind to end it early."""
    dice, track = Random(seed), [{"length": 3000}]
    while len(track) < 200:
        ground = {
            "length": dice.randrange(60, 200, 10),
            "terrain": dice.choice(["clear", "obstructed"]),
        }
        obstacle = dice.choice([{"kind": "barrier", "height": 8}, {"kind": "door"}, {"length": 90}])
        track += [ground, obstacle]
    quarry = [{"name": f"Runner {n}", "start": 2900, "spd": 18 + n} for n in range(7)]
    pursuers = [{"name": f"Hound {n}", "spd": 14 + n} for n in range(5)]
    return scenario(track[:200], quarry, pursuers, light="night")


def long_save(events=2000):
    game = Game.begin(throng(), 1)
    while game.cursor < events:
        game.choose(game.by_style())
    game.seating = evolve(seated(game.scenario), pause_at_contact=False)
    (saver := Saver(game)).save()
    return saver.path


def first_frames(home):
    starts = {"empty": [], "home": [], "home, with its preview": [], "replay": []}
    for _ in range(7):
        for name, command, words in (
            ("empty", [sys.executable, "-c", EMPTY], "empty app"),
            ("home", CHASE, "Watch Joe"),
            ("home, with its preview", CHASE, "fifth floor"),
            ("replay", [*CHASE, "replay", "joe"], "fifth floor"),
        ):
            with Terminal(command, home) as terminal:
                starts[name].append(terminal.until(words))
    empty = median(starts.pop("empty"))
    for name, times in starts.items():
        print(
            f"First frame, {name}: {median(times):.2f} s, {median(times) / empty:.2f}× an empty app"
        )


def keys(name, terminal, pressed, pause):
    times = []
    for key in pressed:
        terminal.rest(pause)
        times.append(1000 * terminal.answer(key))
    print(f"Key to screen, {name}: median {median(times):.0f} ms, worst {max(times):.0f} ms")


def small(home):
    with Terminal([*CHASE, "replay", "joe"], home) as terminal:
        terminal.rest(1)
        rates = []
        for _ in range(9):
            rates.append(terminal.frames(" "))
        print(f"Animation at 120×40: {median(rates):.0f} frames a second")
        keys("Joe", terminal, "  uur  uur" * 2, 0.25)
        terminal.rest(1)
        before = terminal.cpu_seconds()
        sleep(4)
        print(f"Waiting: {(terminal.cpu_seconds() - before) / 4:.1%} of a core")
        print(f"Peak memory, with the odds on: {terminal.peak_mib():.0f} MiB")


def large(home):
    path = long_save()
    for odds in (True, False):
        (home / "settings.json").write_text(json.dumps({"odds": odds}), encoding="utf-8")
        with Terminal([*CHASE, "resume", str(path)], home) as terminal:
            print(f"Resuming 2,000 events: {terminal.until('Hound'):.2f} s")
            terminal.rest(1.5)
            terminal.send("a")
            name = f"12 runners, 200 pieces, 2,000 events, odds {'on' if odds else 'off'}"
            keys(name, terminal, "111u1u11u1v1v1", 0.3)
            print(f"Peak memory there: {terminal.peak_mib():.0f} MiB")


def main():
    with TemporaryDirectory() as folder:
        os.environ["CHASE_HOME"] = folder
        for part in (first_frames, small, large):
            part(Path(folder))


if __name__ == "__main__":
    main()
