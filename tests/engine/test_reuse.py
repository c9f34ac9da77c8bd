from random import Random

import pytest

from chase.engine.choices import choices
from chase.engine.lineup import Lineup
from chase.engine.reuse import reuse_choices
from chase.engine.roll_tree import leaves
from chase.engine.track import Track
from chase.planning.parameters import all_parameters, light_and_weather
from chase.planning.scenario_odds import Variants, varied
from tests.chases import random_scenario, scenario
from tests.engine.tables import ground


def plain(offered):
    return [(choice.key, choice.distance, list(leaves(choice.tree))) for choice in offered]


@pytest.mark.parametrize("seed", range(5))
def test_reused_choices_are_those_that_the_changed_chase_gives(seed):
    drawn, random, reused = random_scenario(seed, 8), Random(seed), 0
    variants = Variants(drawn)
    variants.escape(drawn)
    known = variants.forecaster(drawn).referee
    for parameter in [*all_parameters(drawn), *light_and_weather(drawn)]:
        if other := varied(drawn, parameter.edits(random.choice(parameter.values))):
            lineup, fresh = Lineup(Track(other)), Lineup(Track(other))
            reuse_choices(lineup, known)
            for course, again in zip(lineup.courses, fresh.courses, strict=True):
                kept = list(course.offered.items())
                for key, offered in random.sample(kept, min(len(kept), 25)):
                    assert plain(offered) == plain(choices(again, *key))
                    reused += 1
    assert reused or all(course.runner.load for course in known.courses)


def test_a_sprint_is_not_reused_where_it_would_reach_a_changed_piece():
    def lineup(terrain):
        return Lineup(
            Track(scenario([ground(5), ground(70), ground(99, terrain=terrain)], wind=True))
        )

    known, changed, fresh = lineup("clear"), lineup("dense"), lineup("dense")
    start = known.entering(0)
    choices(known.courses[0], start, frozenset())
    reuse_choices(changed, known)
    reused, right = (choices(each.courses[0], start, frozenset()) for each in (changed, fresh))
    assert plain(reused) == plain(right)
