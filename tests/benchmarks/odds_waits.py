"""How long a person waits for the odds, from a loaded scenario. It needs no peers."""

from statistics import median

from chase.cli.main import tune_interpreter
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.chooser import Chooser
from chase.odds.forecast import Forecaster
from chase.scenario.model import Style
from tests.benchmarks.odds import timed
from tests.benchmarks.odds_tracks import crowd, duel
from tests.chases import random_scenario


def asked(question, scenario, styles=None):
    referee = Referee(Track(scenario))
    return question(Forecaster(referee, styles), referee.start().chase)


def first_choice(referee):
    return Chooser(referee).choose(referee.start().chase, 0)


def report(label, work, cases):
    times = [timed(work, *case, runs=1)[0] * 1000 for case in cases]
    print(f"| {label} | {median(times):,.0f} | {max(times):,.0f} |")


def main():
    tune_interpreter()
    asked(Forecaster.escape, duel(8, 4, 0))
    seeds, escape = range(100, 120), Forecaster.escape
    duels = [duel(25, 4, seed) for seed in seeds]
    mixed = [random_scenario(seed, 12) for seed in seeds]
    print("| Question | Median, CPU ms | Slowest |")
    report("25-piece duel: the odds", asked, [(escape, each) for each in duels])
    report("25-piece duel: with the charts", asked, [(Forecaster.forecast, d) for d in duels])
    report("12 pieces with forks: fixed styles", asked, [(escape, each) for each in mixed])
    report(
        "12 pieces with forks: best quarry", asked, [(escape, m, {0: Style.BEST}) for m in mixed]
    )
    long = [(Referee(Track(crowd(200, 4, seed))),) for seed in seeds]
    report("200 pieces: a style's first choice", first_choice, long)


if __name__ == "__main__":
    main()
