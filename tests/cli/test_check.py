from pathlib import Path

import pytest

from chase.scenario.files import BUNDLED
from chase.scenario.writing import to_toml
from tests.chases import scenario

LOT = {"name": "Lot", "length": 120, "terrain": "obstructed"}
RIVER = {"kind": "water", "name": "River", "length": 20}


@pytest.fixture
def check(chase):
    def check(track, pursuer=None):
        made = scenario(track, {"start": 60}, {"spd": 20} | (pursuer or {}))
        Path("x.toml").write_text(to_toml(made), "utf-8")
        result = chase("check", "x.toml")
        assert result.exit_code == 0
        return result.output

    return check


def fork(*detour, **keys):
    short = {"name": "Short", "track": [{"length": 60}]}
    return {"kind": "fork", "route": [short, {"name": "Long", "track": list(detour), **keys}]}


def test_a_tense_chase_has_no_warnings(chase):
    assert chase("check", "joe").output.startswith('joe: no faults in "Joe and the creature"')
    assert "warning" not in chase("check", "joe").output


def test_a_foregone_outcome(check):
    assert "all but certain: Joe escapes 100%" in check([{"length": 300}])
    assert "all but certain: Joe escapes 0%" in check([{"length": 900}], {"spd": 60})


def test_a_runner_that_cannot_pass(check):
    words = "Thing cannot pass the river (cannot swim), and"
    assert f"{words} has no way round" in check([LOT, RIVER], {"swim": 0})
    assert f"{words} must go another way" in check([LOT, fork(RIVER)], {"swim": 0})


def test_a_route_that_no_one_would_take(check):
    assert 'No one would take the route "Long": it is slower for everyone, by 9 actions' in check(
        [LOT, fork({"length": 600})]
    )


@pytest.mark.parametrize(
    ("route", "pursuer"),
    [
        (fork({"length": 90}), {}),
        (fork({"length": 600, "hide": {"name": "Bin"}}), {}),
        (fork({"length": 600}, RIVER), {"swim": 0}),
        (fork({"length": 600}, only="quarry"), {}),
        (fork({"length": 600}, dead_end=True), {}),
    ],
)
def test_a_slow_route_with_something_to_offer_is_no_cause_for_a_warning(check, route, pursuer):
    assert "No one would take" not in check([LOT, route], pursuer)


def test_it_goes_on_without_the_odds_when_they_take_too_long(check, monkeypatch):
    monkeypatch.setattr("chase.cli.check._SECONDS", -1)
    assert "too large to solve quickly" in check([LOT])


def test_every_file_is_checked_and_a_character_file_is_known_for_one(chase):
    Path("ann.toml").write_text("ps = 12", "utf-8")
    result = chase("check", "jo", "ann.toml")
    assert result.exit_code == 2 and 'did you mean "joe"' in result.stderr
    assert 'no faults in the sheet of "Ann"' in result.stdout


def test_a_theme_is_checked_as_one_and_each_sort_of_file_is_named_when_misplaced(chase):
    theme = BUNDLED / "themes" / "woods.toml"
    assert 'no faults in the theme "The woods"' in chase("check", theme).stdout
    assert "a theme, not a chase: give it to chase generate" in chase("run", theme).stderr
    assert "a theme, not a character file" in chase("generate", "--quarry", theme).stderr
    Path("ann.toml").write_text("spd = 12", "utf-8")
    assert "it has no strength" in chase("check", "ann.toml").stderr
