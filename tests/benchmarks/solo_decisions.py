"""How many of a solo player's prompts are real decisions: python -m tests.benchmarks.solo_decisions

Each chase is played several times with other dice, half of them by `sensible` and half by best
play. Wherever the app would ask the player, every listed choice is given its exact chance of
winning, with best play from there on. The player has no things or powers, since the odds cannot
say what one is worth when it is kept.

A prompt is idle if it has one choice, or if the best two are within 1 point. It is a dilemma if
`sensible`, which plans its wind for the whole track, is wrong by 3 points or more. A dilemma is a
gamble on speed if the right choice is the likelier of the two to fail, and goes further or sooner.
"""

import sys
from collections import Counter, defaultdict
from statistics import mean

from attrs import evolve

from chase.cli.main import tune_interpreter
from chase.engine.roll_tree import leaves
from chase.odds.forecast import Forecaster
from chase.play.action_records import WELL
from chase.play.options import drops_gear
from chase.play.skipping import foregone_result
from chase.play.solo.night_chases import set_off
from chase.scenario.model import Style
from tests.benchmarks.simple_rules import RULES, following
from tests.benchmarks.solo_nights import chases, sides

CHASES, FIRST_SEED, PLAYS = 60, 5000, 4


def risk(choice):
    return sum(chance for chance, end in leaves(choice.tree) if end.outcome not in WELL)


def is_gamble(right, usual):
    sooner = right.kind.word == "jump" and usual.kind.word == "climb"
    return risk(right) > risk(usual) and (right.distance > usual.distance or sooner)


def prompts(opening, best, player):
    """Yields, for each prompt, the choices with their chances, best first, and `sensible`'s."""
    side = opening.seating.side
    for play in range(PLAYS):
        game = opening.scratch()
        game.seed += play
        while game.acting is not None:
            game.coasting |= game.needs_a_person() and foregone_result(game) is not None
            if not game.needs_a_person():
                game.choose(game.unasked_choice())
                continue
            usual = game.chooser.choose(game.chase, player, Style.SENSIBLE)
            listed = [it for it in game.prompt().choices if not drops_gear(it)]
            listed = list({it.key: it for it in (*listed, usual)}.values())
            odds = [it.outright(side) for it in best.by_choice(game.chase, player, listed)]
            weighed = sorted(zip(odds, listed, strict=True), key=lambda pair: -pair[0])
            yield weighed, next(pair for pair in weighed if pair[1].key == usual.key)
            game.choose(weighed[0][1] if play % 2 else usual, decided=True)


def measure(games):
    counts, odds = Counter(), defaultdict(list)
    for game in games:
        side = game.seating.side
        [player] = game.scenario.on(side)
        best = Forecaster(game.referee, {player: Style.BEST})
        players = {"best": best}
        players |= {str(it): best.restyled({player: it}) for it in Style if it is not Style.BEST}
        players |= {name: following(rule, best, player) for name, rule in RULES.items()}
        for name, forecaster in players.items():
            odds[name].append(forecaster.escape(game.chase).outright(side))
        for ((top, right), *rest), (chance, usual) in prompts(game, best, player):
            dilemma = top - chance >= 0.03
            idle = not rest or top - rest[0][0] < 0.01
            counts.update(asked=1, idle=idle, dilemmas=dilemma)
            counts.update(gambles=dilemma and is_gamble(right, usual))
            counts.update(settled=idle and not 0.05 < top < 0.95)
    return counts, odds


def report(counts, odds):
    asked, best = counts["asked"], odds.pop("best")
    print(f"  {asked / len(best) / PLAYS:.1f} prompts a chase")
    print(f"  idle       {counts['idle'] / asked:4.0%} of prompts; goal: under 15%")
    print(f"    with the chase all but decided {counts['settled'] / asked:.0%}")
    print(f"  dilemmas   {counts['dilemmas'] / asked:4.0%} of prompts; goal: 30%")
    print(f"  gambles    {counts['gambles'] / counts['dilemmas']:4.0%} of dilemmas; goal: 15%")
    print(f"  best play wins {mean(best):.1%}. The goal is 10 points more than any of:")
    for name, each in sorted(odds.items(), key=lambda pair: -mean(pair[1])):
        print(f"    {name:<22}{mean(each):6.1%}")
    with_hindsight = mean(map(max, zip(*odds.values(), strict=True)))
    print(f"  The best of those for each chase, known beforehand, wins {with_hindsight:.1%}")


def main():
    """The arguments, if any, are the number of chases, the first night's seed and a side."""
    count, seed = map(int, sys.argv[1:3] or (CHASES, FIRST_SEED))
    tune_interpreter()
    for side in sides(sys.argv[3:]):
        print(f"As {side}, {count} chases on normal")
        report(
            *measure(set_off(evolve(it, kit=()), drawn) for it, drawn in chases(side, count, seed))
        )


if __name__ == "__main__":
    main()
