import pytest

from chase.planning import editing, templates
from chase.planning.document import edited
from chase.planning.draft import Draft
from chase.planning.parameters import strength_parameter
from chase.planning.parts import parts, title_of
from chase.planning.sections import joined, split_sections
from chase.report.planning.form import FormSession
from chase.scenario.library import bundled
from chase.scenario.model import Side
from chase.scenario.quantities import ValidationError
from chase.scenario.writing import to_toml
from tests.chases import scenario
from tests.planning.files import COMMENTED, DOTTED, INLINE, LONE, REFERENCES
from tests.planning.form_typing import type_in

LOT, FENCE, CORNER = (("track", n) for n in range(3))


def names(draft):
    return [title_of(part) for a, part in parts(draft.scenario).items() if a[:1] == ("track",)]


def test_cutting_a_file_into_sections_loses_nothing():
    for text in (COMMENTED, INLINE, *(p.read_text("utf-8") for p in bundled().values())):
        assert joined(split_sections(text)) == text


@pytest.mark.parametrize(
    ("address", "lines", "old", "new"),
    [
        (("quarry", 0), {"spd": "22"}, "SPD = 20 ", "SPD = 22 "),
        (("quarry", 0), {"ps": "9"}, '"P.S." = 20', '"P.S." = 9'),
        (("quarry", 0), {"skills": "climbing 75"}, "climbing = 60", "climbing = 75"),
        (LOT, {"length": "40 m"}, '"30 yd"', '"40 m"'),
        (LOT, {"terrain": ""}, 'terrain = "obstructed"\n', ""),
        ((), {"light": "night"}, "# working title\n", '# working title\nlight = "night"\n'),
        ((*CORNER, "route", 0, "track", 0), {"trick": ""}, 'trick.name = "Slam the gate"\n', ""),
        (("finish",), {"actions": "2"}, "120 }]\n", "120 }]\n\n[finish]\nactions = 2\n"),
    ],
)
def test_an_edit_touches_only_its_own_line(address, lines, old, new):
    draft = Draft(text=COMMENTED)
    assert not type_in(draft, address, **lines).errors
    assert draft.text == COMMENTED.replace(old, new)


def test_a_wrong_line_leaves_the_draft_as_it_was_and_typing_is_one_undo():
    draft = Draft(text=COMMENTED)
    session = FormSession(draft, FENCE)
    for text in ("2", "20", "200", "2000"):
        session.apply(session.typed | {"height": text}, "height")
    assert "1,000 feet" in session.errors["height"] and draft.text == COMMENTED
    for text in ("1", "12"):
        session.apply(session.typed | {"height": text}, "height")
    assert draft.undo() and draft.text == COMMENTED and not draft.undo()
    assert draft.redo() and draft.scenario.track[1].height == 12


def test_a_fault_between_keys_is_mended_from_either_key():
    draft = Draft(text=COMMENTED)
    door = editing.add_piece(draft, LOT, {"kind": "door", "name": "Door", "actions": 2})
    assert "keep one" in type_in(draft, door, chance="50").errors["chance"]
    assert not type_in(draft, door, chance="50", actions="").errors
    assert (draft.scenario.track[1].chance, draft.scenario.track[1].actions) == (50, None)


def test_a_runner_from_the_cast_shows_its_sheet_greyed_and_gains_only_overrides():
    draft = Draft(text=COMMENTED)
    session = type_in(draft, ("pursuer", 0), spd="17")
    assert session.blanks["climb"] == "10 ft" and "climb" not in session.typed
    assert draft.text == COMMENTED.replace('target = "Joe"\n', 'target = "Joe"\nspd = 17\n')


def test_prose_keeps_its_paragraphs_and_a_trick_is_made_from_its_lines():
    draft = Draft(text=COMMENTED)
    type_in(draft, FENCE, text='One "a". ¶ Two.', trick="Cut the wire", trick_actions="2")
    fence = draft.scenario.track[1]
    assert (fence.text, fence.trick.name, fence.trick.actions) == (
        'One "a".\nTwo.',
        "Cut the wire",
        2,
    )
    assert FormSession(draft, FENCE).typed["text"] == 'One "a". ¶ Two.'


def test_whatever_names_a_part_follows_its_new_name():
    draft = Draft(text=COMMENTED)
    for address, name in (("quarry", 0), "Jo"), (LOT, "Tip"), ((*CORNER, "route", 0), "West"):
        assert not type_in(draft, address, name=name).errors
    ghoul = draft.scenario.runners[2]
    assert (ghoul.target, ghoul.orders) == ("Jo", {"Corner": "West", "Tip": "careful"})
    assert draft.scenario.track[2].routes[0].only == ("Jo", "pursuer")


def test_a_recording_follows_a_new_name_and_goes_with_a_route_that_it_took():
    draft = Draft(bundled()["joe"])
    type_in(draft, ("quarry", 0), name="Sam")
    assert draft.scenario.replay[0].runner == "Sam"
    editing.delete(draft, ("track", 1))
    assert not draft.scenario.replay


def test_a_piece_moves_with_its_own_comments_and_back_again():
    draft = Draft(text=COMMENTED)
    assert editing.move(draft, FENCE, -1) == LOT
    assert '# ---- the track ----\n\n# the hard part\n[[track]]\nkind = "barrier"' in draft.text
    assert '# hazard = "1d6"\n\n# where it starts' in draft.text
    draft.undo()
    assert editing.move(draft, FENCE, 1) == ("track", 1, "route", 0, "track", 0)
    assert "# the hard part\n[[track.routes.track]]" in draft.text


def test_copying_and_deleting():
    draft = Draft(text=COMMENTED)
    editing.copy(draft, FENCE)
    with pytest.raises(ValidationError, match="start 60: that is inside the fork"):
        editing.delete(draft, LOT)
    editing.add_piece(draft, LOT, {"name": "Tip", "length": 90})
    editing.delete(draft, LOT)
    assert names(draft)[:4] == ["Tip", "Fence", "Fence 2", "Corner"]
    assert "# ---- the track ----" in draft.text and "# where it starts" not in draft.text
    assert draft.scenario.runners[2].orders == {"Corner": "Left"}


@pytest.mark.parametrize(
    ("address", "why"),
    [((), "not deleted"), (("pursuer", 0), "only one"), ((*CORNER, "route", 1), "two routes")],
)
def test_what_a_chase_cannot_do_without_is_not_deleted(address, why):
    draft = Draft(text=COMMENTED)
    with pytest.raises(ValidationError, match=why):
        editing.delete(draft, address)
    assert draft.text == COMMENTED


def test_a_runner_kept_as_a_sheet_can_be_added_to_another_chase(tmp_path):
    joe = Draft(text=COMMENTED).scenario.runners[0]
    templates.keep_sheet(joe, tmp_path)
    ((name, kept),) = templates.own_sheets(tmp_path)
    editing.add_runners(draft := Draft(), Side.QUARRY, {"name": kept.name, "sheet": name})
    assert name == "joe.toml" and draft.scenario.runners[1] == joe


def test_a_wrong_line_costs_no_other_line():
    draft = Draft(text=COMMENTED)
    lines = {"spd": "fast", "name": "Ann", "start": "45", "ps": "19", "delay": "1"}
    assert set(type_in(draft, ("quarry", 0), **lines).errors) == {"spd", "name"}
    joe = draft.scenario.runners[0]
    assert (joe.name, joe.spd, joe.start, joe.ps, joe.delay) == ("Joe", 20, 45, 19, 1)


def test_a_form_shows_and_keeps_values_as_the_file_spells_them():
    text = COMMENTED.replace("climbing = 60", '"Climb Walls" = "80/40"')
    draft = Draft(text=text.replace("start = 60", "start = 60\ndodge = +3"))
    typed = FormSession(draft, ("quarry", 0)).typed
    assert typed["dodge"] == "+3"
    assert not type_in(draft, ("quarry", 0), skills=typed["skills"] + ", balance 5").errors
    assert '"Climb Walls" = "80/40"  # rusty\nbalance = 5\n' in draft.text


def test_tuning_a_strength_leaves_it_supernatural():
    draft = Draft(text=LONE.replace('sheet = "hound"', 'name = "It"\nps = "24 (supernatural)"'))
    draft.change(edited(draft.text, strength_parameter(draft.scenario).edits(22)))
    assert (draft.scenario.runners[1].ps, draft.scenario.runners[1].supernatural) == (22, True)


def test_an_inline_piece_moves_with_its_comments():
    draft = Draft(text=DOTTED)
    editing.move(draft, ("track", 0), 1)
    first = '  { name = "A", length = 100 }, # the key is under the mat\n'
    assert draft.text == DOTTED.replace(first, "").replace('it" },\n', 'it" },\n' + first)


@pytest.mark.parametrize(
    ("address", "lines", "old", "new"),
    [
        (("quarry", 0), {"skills": "climbing 75, swimming 40"}, "climbing = 60", "climbing = 75"),
        (("quarry", 0), {"skills": "swimming 40"}, "quarry.skills.climbing = 60  ", ""),
        (("quarry", 0), {"spd": "9"}, "knows it\n", "knows it\nquarry.spd = 9\n"),
        (("quarry", 0), {"name": "Bo"}, '"Ann"', '"Bo"'),
        (("pursuer", 0), {"target": ""}, ', target = "Ann"', ""),
        (("track", 1), {"trick_actions": "2"}, '# it"', '# it", trick.actions = 2'),
    ],
)
def test_dotted_and_inline_keys_are_edited_where_they_stand(address, lines, old, new):
    draft = Draft(text=DOTTED)
    assert not type_in(draft, address, **lines).errors
    assert draft.text == DOTTED.replace(old, new)


def test_a_comment_at_the_end_of_the_file_outlives_the_last_piece():
    editing.delete(draft := Draft(text=REFERENCES), ("track", 3))
    assert draft.text == REFERENCES.replace('[[track]]\nname = "Lot"\nlength = 90\n\n', "")


def test_a_new_runner_comes_on_with_the_last_of_its_side():
    draft = Draft(None, to_toml(scenario([{"length": 90}], None, {"start": 15, "delay": 3})))
    editing.add_runners(draft, Side.PURSUER, {"name": "Rex", "sheet": "hound"})
    rex = draft.scenario.runners[-1]
    assert (rex.name, rex.start, rex.delay) == ("Rex", 15, 3)
