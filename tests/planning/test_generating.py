import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import pytest
from attrs import evolve

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.planning.generating.close_chase import Duel, close_chases
from chase.planning.generating.generate import build
from chase.planning.generating.seeded_random import SeededRandom, round_stably
from chase.planning.generating.seen import Seen
from chase.planning.generating.themes import load_theme, themes
from chase.play.game import Game
from chase.scenario.characters import cast
from chase.scenario.faults import BadFileError
from chase.scenario.model import Fork, Ground, Runner, Side, Style, all_pieces
from chase.scenario.reading import parse, structure
from chase.scenario.writing import to_toml

MANUAL = Path(__file__).parents[2] / "docs" / "generating.md"
FUNFAIR = re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
BUNDLED = [
    "block",
    "canals",
    "fair",
    "hospital",
    "liner",
    "pass",
    "rooftops",
    "sewers",
    "tomb",
    "woods",
]


def escape(scenario, *styles):
    """The chance of escape with each of these styles, from a sensible pursuer."""
    start = (referee := Referee(Track(scenario))).start().chase
    sensible = Forecaster(referee, dict.fromkeys((0, 1), Style.SENSIBLE))
    others = [sensible.restyled({0: style, 1: Style.SENSIBLE}) for style in styles]
    return [forecaster.escape(start).mean for forecaster in others]


@cache
def built(theme, asked):
    """A chase of seed 2, made once for all the tests that only read it."""
    return build(theme, 2, asked).scenario


def written(folder, text, name="funfair"):
    path = folder / f"{name}.toml"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("theme", "asked"),
    [*zip(BUNDLED, (0.6, 0.3, 0.4, 0.9, 0.7, 0.5, 0.5, 0.1, 0.6, 0.75), strict=True)],
)
def test_a_chase_loads_ends_meets_its_odds_and_rewards_good_play(theme, asked):
    made = built(theme, asked)
    scenario = parse(to_toml(made), theme)
    assert scenario == made
    game = Game.begin(scenario, 1)
    game.run_to_end()
    assert game.chase.states[0].status in ("escaped", "caught", "out")
    sensible, *habits, best = escape(
        scenario, Style.SENSIBLE, Style.CAREFUL, Style.RECKLESS, Style.BEST
    )
    assert abs(sensible - asked) <= 0.05
    assert best - max(habits) >= (0.0399 if asked in (0.1, 0.9) else 0.0699)
    assert sum(isinstance(piece, Fork) for piece in scenario.track) == 2
    assert any(isinstance(piece, Ground) and piece.hide for piece in all_pieces(scenario.track))
    assert "$" not in scenario.text


def test_in_a_hunt_it_is_the_hunters_choices_that_matter():
    hunter, prey = cast()["hound"], cast()["nurse"]
    duel = Duel(themes()["woods"], 2, hunter, prey, Fraction(3, 5))
    [scenario] = close_chases(duel, quick=True)
    referee = Referee(Track(scenario))
    sensible, careful, reckless, best = (
        Forecaster(referee, {0: Style.SENSIBLE, 1: style}).escape(referee.start().chase).mean
        for style in (Style.SENSIBLE, Style.CAREFUL, Style.RECKLESS, Style.BEST)
    )
    assert abs(sensible - 0.4) <= 0.05
    assert min(careful, reckless) - best >= 0.0699
    assert not scenario.runners[1].start


def test_a_pieces_text_says_what_it_speaks_of():
    pieces = [p for p in all_pieces(built("woods", 0.75).track) if not isinstance(p, Fork)]
    assert {piece.name.lower() in piece.text.lower() for piece in pieces if piece.text} == {True}


def test_pieces_come_in_the_order_of_the_place():
    theme = themes()["sewers"]
    parts = [theme.openings, *(stage.routes for stage in theme.stages)]
    stage_of = {p.name: n for n, routes in enumerate(parts) for r in routes for p in r.track}
    pieces = all_pieces(built("sewers", 0.1).track)
    stages = [stage_of[piece.name] for piece in pieces if not isinstance(piece, Fork)]
    assert stages == sorted(stages)
    assert set(stages) == set(range(len(parts)))


@pytest.mark.parametrize(
    ("side", "sheet"),
    [
        ("quarry", {"ps": 6, "spd": 4}),
        ("quarry", {"ps": 20, "spd": 60, "actions": 6, "style": "reckless"}),
        ("quarry", {"str": 15, "move": 9, "load": "600 gp", "hp": 2, "jumps": "dragon93"}),
        ("pursuer", {"ps": 14, "spd": 9, "swim": 0, "climb": 0, "style": "best"}),
    ],
)
def test_a_given_runner_keeps_its_sheet_and_style(side, sheet):
    given = structure(Runner, {"name": "Mine", **sheet}, "sheet")
    scenario = build("hospital", 2, 0.5, **{side: given}).scenario
    kept = scenario.runners[scenario.on(Side(side))[0]]
    assert evolve(kept, start=0, delay=0, side=given.side) == given
    assert abs(escape(scenario, Style.SENSIBLE)[0] - 0.5) <= 0.05


def test_what_belongs_to_another_chase_or_side_is_left_behind():
    twin = evolve(cast()["nurse"], dodge=10, orders={"Alley": "careful"}, hidden=True)
    scenario = build("woods", 1, quarry=evolve(twin, dodge=0), pursuer=twin).scenario
    quarry, pursuer = parse(to_toml(scenario), "twins").runners
    assert quarry.name != pursuer.name
    assert (pursuer.dodge, pursuer.orders, pursuer.hidden) == (0, {}, False)


def test_lots_are_the_same_everywhere():
    random = SeededRandom(7, "The sewers")
    assert [random.pick(range(100)) for _ in range(3)] == [0, 40, 19]


def test_float_noise_does_not_cross_a_boundary():
    assert round_stably(0.55 - 1e-12) == round_stably(0.55 + 1e-12)
    assert round_stably(0.12345 - 1e-12) == round_stably(0.12345 + 1e-12)


def test_odds_that_are_no_chance_are_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        build("woods", 1, 60)


def test_the_manuals_theme_joins_the_bundled_ones_and_makes_a_chase(tmp_path):
    written(tmp_path, FUNFAIR)
    known = themes(tmp_path)
    assert list(known) == [*BUNDLED, "funfair"]
    made = build(known["funfair"], 1)
    assert not any(made.flaws)
    assert made.scenario.finish.name == "Ferry"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("titles =", "titels =", 'a theme has no key "titels": did you mean "titles"?'),
        ('"ghoul"', '"goul"', 'did you mean "ghoul"?'),
        ("length = 160", "length = -1", 'route 1 "The long, wet pier", track 1 "Pier": length -1'),
        ("finish = {", "# {", 'stage 2 "Big wheel", route 1 "The long, wet pier": each route'),
        ("chance = 55", 'skill = "pick locks"', "add a chance for those without it"),
        ('"Pier", length', '"Pier", kind = "water", length', "must begin with ground"),
        ("[[opening]]", "[[opening]]\ndead_end = true", "remove only and dead_end"),
    ],
)
def test_a_themes_fault_names_the_file_the_place_and_the_mend(tmp_path, old, new, fault):
    path = written(tmp_path, FUNFAIR.replace(old, new))
    with pytest.raises(BadFileError) as error:
        load_theme(path)
    assert str(error.value).startswith(str(path))
    assert fault in str(error.value)


def test_a_stage_that_shuts_a_runner_out_is_named(tmp_path):
    moat = 'weather = "slick" }, { kind = "water", length = 30 }]\nfinish'
    theme = load_theme(written(tmp_path, FUNFAIR.replace('weather = "slick" }]\nfinish', moat)))
    with pytest.raises(BadFileError, match=r'stage 2 "Big wheel": no route here lets both'):
        build(theme, 1, pursuer=cast()["ghoul"])


def test_a_pursuer_on_four_legs_gets_no_opening_that_needs_hands(tmp_path):
    hatch = (
        '[[opening]]\nname = "Hatch"\ntext = "[hands] $pursuer waves."\ntrack = [{ length = 90 }]'
    )
    theme = load_theme(written(tmp_path, f"{FUNFAIR}\n{hatch}"))
    theme = evolve(theme, seen=Seen().plus(["Mirror maze"]))
    assert build(theme, 1, pursuer=cast()["ghoul"]).scenario.text == "The ghoul waves."
    assert "waves" not in build(theme, 1, pursuer=cast()["boar"]).scenario.text


def test_a_quarry_that_is_not_human_gets_an_opening_that_fits_it():
    theme, ghoul = themes()["woods"], cast()["ghoul"]
    lines = [line.partition(" $")[0] for line in theme.creature_openings]
    for quarry, fits in (("boar", True), ("nurse", False)):
        text = build(theme, 1, quarry=cast()[quarry], pursuer=ghoul).scenario.text
        assert text.startswith(tuple(lines)) is fits and "$" not in text


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_theme_is_large_and_its_places_fit_any_light(name):
    theme = themes()[name]
    parts = [theme.openings, *(stage.routes for stage in theme.stages)]
    assert len(parts) == 5 and min(map(len, parts)) >= 5
    pieces = [*theme.stages, *(p for routes in parts for route in routes for p in route.track)]
    assert len({piece.name for piece in pieces}) == len(pieces)
    words = " ".join(it.text for it in (*pieces, *theme.openings))
    hours = r"\b(dusk|dawn|midnight|noon|sunset|sundown|sunlight|moon|stars|this morning)\b"
    assert re.findall(hours, " ".join((words, *theme.creature_openings)), re.I) == []
    assert len(theme.creature_openings) >= 3


def test_route_names_fit_a_small_screen():
    names = [r.name for theme in themes().values() for s in theme.stages for r in s.routes]
    assert max(map(len, names)) <= 42


def test_progress_can_stop_the_search_at_its_start_or_its_end():
    shares = []
    build("sewers", 2, progress=shares.append)
    assert len(shares) > 10 and all(0 <= share <= 1 for share in shares)
    for calls in (0, len(shares) - 1):
        stop = Mock(side_effect=[None] * calls + [TimeoutError])
        with pytest.raises(TimeoutError):
            build("sewers", 2, progress=stop)
