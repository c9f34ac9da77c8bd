"""An option that takes one value never drops a second in silence."""

import pytest


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run joe --seed 1 --seed=2", '--seed takes one value, but was given "1" and "2"'),
        ("sheet joe -o a.md --output b.md", '--output takes one value, but was given "a.md" and'),
        ("odds joe --style best --json --style sensible", "--style takes one value"),
        ("solo --hunt --flee", "--hunt and --flee contradict each other"),
    ],
)
def test_different_values_are_refused(chase, line, message):
    result = chase(*line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_same_value_twice_is_no_conflict(chase):
    twice = chase("run", "jan", "--seed", "1", "--seed", "01", "--json", "--json")
    assert twice.stdout == chase("run", "jan", "--seed", "1", "--json").stdout != ""


def test_an_option_that_may_be_repeated_still_may(chase):
    changes = "--set", "light=day", "--set", "weather=slick"
    assert chase("odds", "jan", "--no-styles", *changes).exit_code == 0
