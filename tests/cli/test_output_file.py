"""Every command that writes a file follows one rule, and knows the user's files from ours."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from chase.cli.main import cli
from chase.planning.draft import STARTER
from chase.scenario import files, library


@pytest.fixture
def clone(monkeypatch):
    """A copy of the bundled folder, as scenarios/ in the working folder."""
    folder = Path(shutil.copytree(files.BUNDLED, "scenarios")).resolve()
    for module in files, library:
        monkeypatch.setattr(module, "BUNDLED", folder)
    return folder


@pytest.mark.parametrize(
    "command",
    [
        ("sheet", "raz"),
        ("generate", "--seed", 7, "--theme", "sewers"),
        ("tune", "raz", "--escape", 85, "--apply", 1),
    ],
    ids=lambda command: command[0],
)
def test_a_file_is_replaced_only_by_force(chase, command):
    (notes := Path("notes.md")).write_text("mine", "utf-8")
    result = chase(*command, "-o", notes)
    assert result.exit_code == 2 and "notes.md: it is there already" in result.stderr
    assert notes.read_text("utf-8") == "mine"
    assert chase(*command, "-o", notes, "--force").exit_code == 0
    assert len(notes.read_text("utf-8")) > 100


@pytest.mark.parametrize(("typed", "kept"), [("\n", True), ("y\n", False)])
def test_a_terminal_is_asked(monkeypatch, typed, kept):
    monkeypatch.setattr("chase.cli.output_file.interactive", lambda: True)
    Path("notes.md").write_text("mine", "utf-8")
    CliRunner().invoke(cli, ["sheet", "raz", "-o", "notes.md"], input=typed)
    assert (Path("notes.md").read_text("utf-8") == "mine") == kept


def test_a_file_beside_the_bundled_ones_is_the_users_own(chase, clone):
    (mine := clone / "mine.toml").write_text("# mine\n" + STARTER.read_text("utf-8"), "utf-8-sig")
    assert library.own(Path.cwd()) == [mine] and "mine" not in library.bundled()
    assert "Wrote change 1" in chase("tune", "mine", "--escape", 40, "--apply", 1).output
    forced = chase("tune", "raz", "--escape", 85, "--apply", 1, "-o", clone / "joe.toml", "--force")
    assert "never changed" in forced.stderr


def test_a_bundled_chase_saved_again_by_an_editor_still_has_a_title(clone):
    (joe := clone / "joe.toml").write_text('title = "Joe"\n', "utf-8-sig")
    assert library.title_of(joe) == "Joe"
    joe.write_text('title = "Joe"\n', "utf-16")
    assert library.title_of(joe) == "joe"
