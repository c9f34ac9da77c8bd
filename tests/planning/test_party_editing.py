"""Editing powers, groups and carried runners in the planner."""

from pathlib import Path

import pytest

from chase.planning import editing, templates
from chase.planning.document import edited
from chase.planning.draft import Draft
from chase.planning.parameters import all_parameters, side_parameters
from chase.planning.parts import parts
from chase.planning.scenario_odds import varied
from chase.scenario.quantities import ValidationError
from tests.planning.form_typing import type_in
from tests.scenario.test_party_keys import PARTY, changed

ANN, TIM, CULTISTS, BAT = ("quarry", 0), ("quarry", 1), ("pursuer", 0), ("pursuer", 1)


def powers(draft, runner=ANN):
    return [power.name for power in parts(draft.scenario)[runner].powers]


def test_renaming_a_group_or_a_carrier_keeps_every_reference():
    draft = Draft(text=PARTY)
    assert not type_in(draft, CULTISTS, name="Monk", count="5").errors
    assert not type_in(draft, ANN, name="Anna").errors
    chase = draft.scenario
    assert chase.track[2].routes[0].only == ("Monk", "Bat") and chase.replay[0].runner == "Monk 2"
    assert (chase.runners[1].carried_by, chase.runners[-2].name) == ("Anna", "Monk 5")
    assert "keep to 50" in type_in(draft, CULTISTS, count="50").errors["count"]


def test_deleting_a_group_or_a_carrier_leaves_a_valid_chase():
    draft = Draft(text=PARTY)
    assert "Tim, who would start on foot" in editing.lost_with(draft.scenario, ANN)[0]
    editing.delete(draft, CULTISTS)
    editing.delete(draft, ANN)
    tim, bat = draft.scenario.runners
    assert (tim.carried_by, tim.start, bat.target, draft.scenario.replay) == (None, 90, None, ())


def test_the_tuner_changes_a_group_as_one_and_keeps_flight():
    draft = Draft(text=PARTY)
    edits = side_parameters(draft.scenario)[-1].nudged(1)
    expected = varied(draft.scenario, edits).runners
    draft.change(edited(draft.text, edits))
    assert draft.scenario.runners == expected
    assert [(r.spd, r.fly) for r in expected[2:]] == [(13, None)] * 3 + [(7, 14)]
    assert {"uses", "strength", "horror_factor"} < {p.key for p in all_parameters(draft.scenario)}


@pytest.mark.parametrize("runner", [ANN, BAT])
def test_powers_are_added_edited_moved_and_deleted(runner):
    draft = Draft(text=PARTY)
    had = powers(draft, runner)
    added = [editing.add_power(draft, runner, table) for table in templates.ready_made("power")]
    assert not type_in(draft, added[1], name="Dash", spd="+5", heal="2").errors
    assert 'spd = "+5"' in draft.text and "heal = 2\n" in draft.text
    editing.move(draft, editing.copy(draft, added[1]), -1)
    assert powers(draft, runner)[len(had) + 1 :][:2] == ["Dash 2", "Dash"]
    for _ in range(len(added) + 1):
        editing.delete(draft, added[0])
    assert draft.text == PARTY


def test_a_power_from_a_sheet_is_copied_in_to_be_edited():
    Path("bat.toml").write_text('[[power]]\nname = "Shriek"\non = "foes"\nlose = 1', "utf-8")
    draft = Draft(text=changed("ps = 10", 'ps = 10\nsheet = "bat"'))
    with pytest.raises(ValidationError, match="character file"):
        editing.delete(draft, shriek := (*BAT, "power", 0))
    type_in(draft, editing.made_editable(draft, shriek), lose="2")
    assert [power.lose for power in draft.scenario.runners[-1].powers] == [2]
    editing.delete(draft, shriek)
    assert [power.lose for power in draft.scenario.runners[-1].powers] == [1]


def test_a_doors_strength_and_a_runners_are_both_found():
    draft = Draft(text=changed("ps = 6", "strength = 6"))
    assert type_in(draft, TIM).typed["str"] == "6"
    assert not type_in(draft, ("track", 1), strength="20", skill="prowl, pick locks").errors
    door = draft.scenario.track[1]
    assert (door.strength, door.skills) == (20, ("prowl", "pick locks"))
