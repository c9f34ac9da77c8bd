"""What differs between Windows and POSIX, and between one GM's habits and another's."""

from pathlib import Path

import pytest

from chase.scenario.files import unused
from chase.scenario.library import find


def test_a_file_that_is_locked_for_a_moment_is_still_written(chase, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()]

    def locked(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", locked)
    assert chase("sheet", "jan", "-o", "jan.md").exit_code == 0
    assert Path("jan.md").read_text("utf-8").startswith("# Jan")


def test_a_read_only_file_is_not_replaced(chase):
    Path("jan.md").touch(0o444)
    assert "it is read-only" in chase("sheet", "jan", "-o", "jan.md", "--force").stderr
    assert not Path("jan.md").read_bytes()


def test_a_folder_that_is_a_file_is_not_mistaken_for_the_file_being_there(chase):
    Path("notes").touch()
    result = chase("sheet", "jan", "-o", "notes/jan.md")
    assert result.exit_code == 2 and "exists" not in result.stderr


def test_a_runner_called_con_is_not_kept_under_the_name_of_a_windows_device():
    assert unused(Path(), "Con", ".toml").name == "con-1.toml"


def test_a_generated_chase_is_written_without_the_shell_and_over_nothing(chase):
    assert not chase("generate", "--seed", 1, "-o", "new.toml").stdout
    assert find("new.toml").track
    assert "there already" in chase("generate", "-o", "new.toml").stderr


def test_a_jump_starts_from_a_character_file_or_the_cast_and_a_drive_is_no_scenario(chase):
    Path("ann.toml").write_text("ps = 12", "utf-8")
    assert chase("jump", "--from", "ann.toml").stdout.startswith("Ann")
    assert chase("jump", "--from", "ghoul").stdout.startswith("The ghoul")
    assert chase("jump", "--from", r"Q:\no.toml").stderr.startswith(r"Q:\no.toml: no such")


def test_an_escape_character_in_a_spare_argument_is_not_echoed(chase):
    assert "extra argument (a b)" in chase("run", "joe", "a\x1bb").stderr


@pytest.mark.parametrize("command", ["run", "replay", "sheet"])
def test_metres(chase, command):
    assert " m" in (printed := chase(command, "jan", "--metres").stdout)
    assert printed.count(" ft") < chase(command, "jan").stdout.count(" ft")
