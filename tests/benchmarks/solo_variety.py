"""How much of a solo player's fifth night is a repeat: python -m tests.benchmarks.solo_variety

Each player starts with an empty data folder, rolls up a new character every night, makes a pick at
random between chases, and plays `sensible`. Every night runs to all four chases, won or lost. A
thing is already seen if that player has met it at any earlier moment, even in the same chase.

A piece is any named part of the track, with its forks, its finishes and the routes not taken.
A line is one phrase of the narrator's, or one text of the theme's, in the player's own log. Two
lines are the same if only the names of runners and places differ. Routine lines are the plain ones,
in the `routine` section of phrases.toml. The share of lines is given with them and without them.
"""

import os
import re
import sys
from collections import Counter
from functools import cache
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve

from chase.planning.generating.themes import themes
from chase.play.solo import seen_file
from chase.play.solo.heroes import on_side, rolled_up
from chase.play.solo.night import CHASES, Difficulty, nightfall, passages, reckon, take
from chase.play.solo.night_chases import set_off
from chase.report.log_entries import ChaseLog
from chase.report.phrase_book import phrases
from chase.scenario.model import Side
from tests.benchmarks.solo_nights import draw

PLAYERS = 3
NIGHTS = 5
GOALS = {"pieces": 40, "all lines": 50, "lines but routine": 50}


def lines_in(*sections):
    return [line for name in sections for lines in phrases()[name].values() for line in lines]


@cache
def patterns():
    """Each phrase as a pattern, those with the most fixed words first."""
    parts = {line: re.split(r"\$\w+", line) for line in lines_in(*phrases())}
    ordered = sorted(parts, key=lambda line: -len("".join(parts[line])))
    return [(line, re.compile("[^.]+".join(map(re.escape, parts[line])), re.I)) for line in ordered]


def wordings(text):
    """The phrases that a text is made of, with their blanks. Other text is one line."""
    for line, pattern in patterns():
        if pattern.fullmatch(text):
            return [line]
    for line in lines_in("colour"):
        if text.endswith(f" {line}"):
            return [*wordings(text.removesuffix(f" {line}")), line]
    return [text]


def lines_of(log):
    names = "|".join(re.escape(runner.name) for runner in log.game.scenario.runners)
    for entry in log.entries():
        for text in filter(None, (entry.story, *entry.verdicts)):
            yield from (re.sub(names, "$who", line, flags=re.I) for line in wordings(text))
        yield from (*entry.setting, *entry.aloud)


def pieces_of(game, theme):
    named = (node for node in game.events[0].track.nodes if node.kind not in ("trick", "hide"))
    return [(theme, node.name) for node in named]


def chases(side, player, nights):
    """Play a player's nights. Yields each chase's night, pieces and lines."""
    known, random = themes(), Random(player)
    for number in range(1, nights + 1):
        seed = random.randrange(10**6)
        hero, options = on_side(rolled_up(seed), side), {"undo": False, "real_dice": False}
        night = nightfall("n", seed, hero, Difficulty.NORMAL, seen=seen_file.load(), **options)
        for _ in range(CHASES):
            night = evolve(night, hp=night.hp or 1)
            night = take(night, random.choice(passages(night, list(known))))
            game = set_off(night, draw(night, len(night.results), known, quick=True))
            game.run_to_end()
            log = ChaseLog(game, side)
            yield number, pieces_of(game, night.passage.theme), list(lines_of(log))
            night = reckon(seen_file.remember(night, game, log.lines_read()), game)


def tally(side, players, nights):
    """Counts by night, by kind of thing, and by whether it had been seen."""
    counts, routine = Counter(), set(lines_in("routine"))
    for player in range(players):
        met = set()
        with TemporaryDirectory() as os.environ["CHASE_HOME"]:
            for night, pieces, lines in chases(side, player, nights):
                for thing in (*pieces, *lines):
                    kinds = ["pieces"] if thing in pieces else ["all lines"]
                    kinds += ["lines but routine"] * (thing in lines and thing not in routine)
                    counts.update((night, kind, thing in met) for kind in kinds)
                    met.add(thing)
    return counts


def main():
    """The arguments, if any, are the numbers of players and of nights."""
    players, nights = map(int, sys.argv[1:] or (PLAYERS, NIGHTS))
    for side in Side:
        counts = tally(side, players, nights)
        print(f"As {side}, {players} players: the share already seen on nights 1 to {nights}")
        for kind, goal in GOALS.items():
            pairs = [(counts[n, kind, True], counts[n, kind, False]) for n in range(1, nights + 1)]
            shares = "".join(f"{old / (old + new):5.0%}" for old, new in pairs)
            print(f"  {kind:<18}{shares}  of {sum(pairs[-1])}; goal on night 5: under {goal}%")


if __name__ == "__main__":
    main()
