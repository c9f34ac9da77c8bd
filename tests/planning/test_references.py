import pytest

from chase.planning import editing
from chase.planning.draft import Draft
from chase.report.planning.form import FormSession
from chase.scenario.quantities import ValidationError
from tests.planning.files import REFERENCES
from tests.planning.form_typing import type_in

ANN, WREN, GHOUL = ("quarry", 0), ("quarry", 1), ("pursuer", 0)
ALLEY, SPLIT = ("track", 1), ("track", 2)


@pytest.fixture
def draft():
    return Draft(text=REFERENCES)


def test_references_follow_a_cleared_name_to_the_name_on_the_sheet(draft):
    assert not type_in(draft, ANN, name="").errors
    assert 'target = "Dee the courier"   # it hates her' in draft.text
    assert 'only = ["Dee the courier"]' in draft.text


def test_references_follow_a_runner_to_another_sheet(draft):
    assert not type_in(draft, WREN, sheet="nurse").errors
    name = draft.scenario.runners[1].name
    assert "nurse" in name.lower() and f'only = ["{name}"]  # she is thin' in draft.text


def test_deleting_a_runner_never_opens_her_route_and_says_what_else_goes(draft):
    with pytest.raises(ValidationError, match='"High road" is only for Ann'):
        editing.delete(draft, ANN)
    assert draft.text == REFERENCES
    type_in(draft, (*SPLIT, "route", 0), only="Ann, The ghoul")
    assert editing.lost_with(draft.scenario, ANN) == ["The ghoul’s target"]
    assert editing.lost_with(draft.scenario, ALLEY) == ["Ann’s order at Alley: careful"]
    editing.delete(draft, ANN)
    assert 'only = ["The ghoul"]' in draft.text and "# it hates her" in draft.text


@pytest.mark.parametrize(
    ("address", "name", "why"),
    [
        (ALLEY, "Split", "orders of Ann"),
        (ALLEY, "yard", "orders of Ann"),
        (("track", 0), "Yard", "orders of The ghoul"),
        (ALLEY, "", "needs a name"),
        (ANN, "Pursuers", "for a side"),
    ],
)
def test_a_name_that_would_change_a_references_meaning_is_refused(draft, address, name, why):
    assert why in type_in(draft, address, name=name).errors["name"]
    assert draft.text == REFERENCES


def test_the_routes_of_a_copied_fork_are_renamed_apart(draft):
    copy = editing.copy(draft, SPLIT)
    assert not type_in(draft, (*copy, "route", 0), name="Ridge").errors
    assert draft.scenario.runners[0].orders["Split"] == "High road"
    assert not type_in(draft, (*SPLIT, "route", 1), name="Ditch").errors
    assert draft.scenario.runners[2].orders["Split"] == "Ditch"


@pytest.mark.parametrize("name", ["Up, then over", 'The "high": a = b', "{Up}", "66"])
def test_punctuation_in_a_name_survives_the_lines_that_list_it(draft, name):
    type_in(draft, (*SPLIT, "route", 0), name=name)
    orders = FormSession(draft, ANN).typed["orders"]
    assert not type_in(draft, ANN, orders=f"{orders}, Lot = careful", name=name).errors
    assert draft.scenario.runners[0].orders == {"Split": name, "Alley": "careful", "Lot": "careful"}
    only = FormSession(draft, route := (*SPLIT, "route", 0)).typed["only"]
    assert not type_in(draft, route, only=f"{only}, pursuer").errors
    assert draft.scenario.track[2].routes[0].only == (name, "pursuer")
