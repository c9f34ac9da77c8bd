import re
import shlex
from pathlib import Path

from tests.scenario.reference import DOCS, PAGE, remade


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == remade(), "run: python -m tests.scenario.reference"


def test_every_example_file_loads_and_every_command_runs(chase, monkeypatch):
    monkeypatch.setattr("chase.cli.plan.open_app", lambda screen: screen())
    text = PAGE.read_text("utf-8") + (DOCS / "planning.md").read_text("utf-8")
    examples = re.findall(r"```toml\n(# (\S+)\n.*?)```", text, re.DOTALL)
    assert len(examples) == text.count("```toml") > 2
    for example, name in examples:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(example, "utf-8")
    checked = chase("check", *(name for _, name in examples))
    assert checked.exit_code == 0 and "warning" not in checked.output
    for command in re.findall(r"^chase (.*)", text, re.MULTILINE):
        assert chase(*shlex.split(command, comments=True)).exit_code == 0, command
