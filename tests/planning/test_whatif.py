import pytest
from rich.console import Console

from chase.planning import whatif
from chase.planning.parameters import all_parameters
from chase.planning.parts import parts, title_of
from chase.report.formatting import percent
from chase.report.planning.tuning import systems_page
from chase.report.text_styles import TextStyles
from chase.scenario.library import find
from chase.scenario.model import Style
from tests.chases import escape_of, scenario

LOT = {"name": "Lot", "length": 120, "terrain": "obstructed"}


def lot(height=8, **keys):
    fence = {"kind": "barrier", "name": "Fence", "height": height}
    return scenario(
        [LOT, fence, {"name": "Road", "length": 120}], {"start": 60}, {"spd": 20}, **keys
    )


def test_each_point_of_a_curve_is_the_odds_of_that_chase():
    (parameter,) = (parameter for parameter in all_parameters(lot()) if parameter.owner == "Fence")
    curve = whatif.curve(lot(), parameter)
    assert list(curve) == list(range(2, 15))
    assert [curve[h].mean for h in (4, 8, 12)] == [escape_of(lot(h)).mean for h in (4, 8, 12)]
    assert curve[4].mean != curve[8].mean


def test_a_head_start_is_never_tried_inside_a_fork():
    assert all(parameter.key != "start" for parameter in all_parameters(find("joe")))


def test_systems_and_styles_side_by_side():
    assert whatif.by_system(lot())["dragon45"].mean == escape_of(lot(jumps="dragon45")).mean
    styles = {pair: escape.mean for pair, escape in whatif.by_style(lot()).items()}
    assert styles[Style.SENSIBLE, Style.SENSIBLE] == escape_of(lot()).mean
    assert all(styles[Style.BEST, p] >= chance - 1e-9 for (_, p), chance in styles.items())


def test_the_pieces_that_matter_most_come_first():
    effects = whatif.part_effects(chase := lot())
    changes = {title_of(parts(chase)[effect.address]): effect.change for effect in effects}
    without = scenario([LOT, {"length": 120}], {"start": 60}, {"spd": 20})
    assert changes["Fence"] == pytest.approx(escape_of(without).mean - escape_of(chase).mean)
    assert list(changes.values()) == sorted(changes.values(), key=abs, reverse=True)


def test_the_table_of_styles_has_a_row_for_each_style_of_the_quarry():
    console = Console(record=True, width=80)
    console.print(systems_page(lot(), TextStyles(), lambda _: None))
    row = next(line for line in console.export_text().splitlines() if line.startswith("careful"))
    odds = whatif.by_style(lot())
    assert row.split()[1:] == [percent(odds[Style.CAREFUL, style].mean) for style in Style]


def test_the_styles_of_a_crowd_leave_best_out():
    crowd = scenario([LOT], {"start": 60}, {"spd": 20, "count": 2})
    assert {style for pair in whatif.by_style(crowd) for style in pair} == {*Style} - {Style.BEST}
