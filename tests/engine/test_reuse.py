from random import Random

import pytest

from chase.engine.choices import choices
from chase.engine.lineup import Lineup
from chase.engine.reuse import reuse_choices
from chase.engine.roll_tree import leaves
from chase.engine.track import Track
from chase.planning.parameters import all_parameters, light_and_weather
from chase.planning.scenario_odds import Variants, varied
from tests.chases import random_scenario


def plain(offered):
    return [(choice.key, choice.distance, list(leaves(choice.tree))) for choice in offered]


@pytest.mark.parametrize("seed", range(5))
def test_reused_choices_are_those_that_the_changed_chase_gives(seed):
    scenario, random, reused = random_scenario(seed, 8), Random(seed), 0
    variants = Variants(scenario)
    variants.escape(scenario)
    known = variants.forecaster(scenario).referee
    for parameter in [*all_parameters(scenario), *light_and_weather(scenario)]:
        if other := varied(scenario, parameter.edits(random.choice(parameter.values))):
            lineup, fresh = Lineup(Track(other)), Lineup(Track(other))
            reuse_choices(lineup, known)
            for course, again in zip(lineup.courses, fresh.courses, strict=True):
                kept = list(course.offered.items())
                for key, offered in random.sample(kept, min(len(kept), 25)):
                    assert plain(offered) == plain(choices(again, *key))
                    reused += 1
    assert reused or all(course.runner.load for course in known.courses)
