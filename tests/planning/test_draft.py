import pytest

from chase.planning.document import edited
from chase.planning.draft import Draft, NotSavedError
from chase.planning.parts import Edit
from chase.planning.recovery import Recovery
from chase.scenario.files import BUNDLED
from tests.planning.files import COMMENTED


@pytest.fixture
def path(tmp_path):
    (tmp_path / "lot.toml").write_bytes(COMMENTED.encode())
    return tmp_path / "lot.toml"


def raise_fence(draft):
    draft.change(edited(draft.text, [Edit(("track", 1), "height", 9)]))
    return draft


def test_saving_keeps_a_windows_file_as_it_was(path):
    windows = ("\ufeff" + COMMENTED).replace("\n", "\r\n")
    path.write_bytes(windows.encode())
    (draft := raise_fence(Draft(path))).save()
    assert path.read_bytes() == windows.replace("height = 8", "height = 9").encode()
    assert not draft.unsaved and not draft.changed_elsewhere
    assert [p.name for p in path.parent.iterdir()] == ["lot.toml"]


def test_a_change_made_elsewhere_is_neither_overwritten_nor_loaded_over_unsaved_work(path):
    draft = raise_fence(Draft(path))
    path.write_text(theirs := COMMENTED + "# theirs\n", "utf-8")
    assert not draft.follow()
    with pytest.raises(NotSavedError, match="changed elsewhere"):
        draft.save()
    assert path.read_text("utf-8") == theirs
    draft.reload()
    assert draft.text == theirs and draft.undo() and draft.scenario.track[1].height == 9


def test_undoing_past_another_editors_change_is_not_saved_without_asking(path):
    draft = Draft(path)
    path.write_text(theirs := COMMENTED + "# theirs\n", "utf-8")
    assert draft.follow() and draft.undo() and not draft.follow()
    with pytest.raises(NotSavedError, match="changed elsewhere"):
        raise_fence(draft).save()
    assert path.read_text("utf-8") == theirs
    draft.save(replace=True)
    assert draft.undo() and not draft.changed_elsewhere


def test_recovered_work_is_offered_for_its_own_file_and_yields_to_a_newer_one(path):
    folder = path.parent / "recovery"
    Recovery(folder, path).keep(raise_fence(Draft(path)))
    (folder / "damaged.json").write_text("[", "utf-8")
    assert not Recovery(folder, path.with_name("other.toml")).found()
    (work,) = Recovery(folder, None).found()
    assert work.draft.scenario.track[1].height == 9 and not work.draft.changed_elsewhere
    path.write_text(COMMENTED + "# newer\n", "utf-8")
    assert Recovery(folder, path).found()[0].draft.changed_elsewhere


def test_a_file_that_appears_under_a_new_name_is_not_overwritten(tmp_path):
    draft = Draft(tmp_path / "new.toml")
    (tmp_path / "new.toml").write_text("# theirs", "utf-8")
    with pytest.raises(NotSavedError, match="changed elsewhere"):
        draft.save()


def test_other_files_and_bundled_ones_are_never_written(path):
    draft = Draft(BUNDLED / "joe.toml")
    assert draft.path is None
    for target, why in (
        (BUNDLED / "joe.toml", "bundled"),
        (path, "there already"),
        (path / "x", "written"),
    ):
        with pytest.raises(NotSavedError, match=why):
            draft.save(target)


def test_a_half_written_file_keeps_the_last_good_chase(path):
    draft = Draft(path)
    good = draft.scenario
    path.write_text(COMMENTED.replace("height = 8", "height = "), "utf-8")
    assert draft.follow() and draft.scenario is good and "line" in str(draft.faults[0])
    path.write_text(COMMENTED.replace("height = 8", "height = 3"), "utf-8")
    assert draft.follow() and not draft.faults and draft.scenario.track[1].height == 3
    assert not draft.follow()


def test_it_follows_a_character_file_and_will_not_be_saved_away_from_it(path):
    (sheet := path.with_name("thing.toml")).write_text("ps = 9\nspd = 11", "utf-8")
    path.write_text(COMMENTED.replace('"ghoul"', '"thing.toml"'), "utf-8")
    draft = Draft(path)
    sheet.write_text("ps = 9\nspd = 30", "utf-8")
    assert draft.follow() and draft.scenario.runners[2].spd == 30
    with pytest.raises(NotSavedError, match="no such character file"):
        draft.save(path.parent / "far" / "lot.toml")
