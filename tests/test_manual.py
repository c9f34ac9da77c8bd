"""Every command and every scenario that the manual shows is run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from textual.app import App

from chase.play import parties

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
FILES = re.findall(r"```toml\n(# (\S+)\n.*?)```", "".join(PAGES.values()), re.DOTALL)
COMMANDS = [
    command
    for text in PAGES.values()
    for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
    for command in re.findall(r"^chase\b(.*)", block, re.MULTILINE)
]
NOT_IN_POWERSHELL = {
    r"&&|\|\|": "PowerShell 5.1 has no && or ||: put each command on its own line",
    r"<": "PowerShell has no <: name the file as an argument",
    r">": "PowerShell's > writes UTF-16: use the command's output option",
    r"^\w+=": "PowerShell cannot set a variable in front of a command",
    r"\\$": "PowerShell does not continue a line after a backslash",
}


def commands_in(text):
    """Each line of a shell block, and each command in backticks, less comments and quoted text."""
    blocks = re.findall(r"```(?:sh|powershell)\n(.*?)```", text, re.DOTALL)
    inline = re.findall(r"`((?:\w+=\S+ )*(?:chase|python3?|py|pipx?|uv) [^`]*)`", text)
    for line in [*"".join(blocks).splitlines(), *inline]:
        yield re.sub(r'"[^"]*"|#.*', "", line).strip()


def assert_fit_for_powershell(command):
    for form, mend in NOT_IN_POWERSHELL.items():
        assert not re.search(form, command), mend


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture(autouse=True)
def example_files():
    for example, name in FILES:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(example, "utf-8")


def test_every_example_file_is_sound(chase):
    checked = chase("check", *(name for _, name in FILES))
    assert len(FILES) > 2
    assert checked.exit_code == 0
    assert "warning" not in checked.output


@pytest.mark.painted
@pytest.mark.parametrize("command", sorted({c.partition("#")[0].strip() for c in COMMANDS}))
def test_every_command_runs(chase, monkeypatch, command):
    """One that opens the app is run as far as its first screen. None opens a port."""

    real_run = App.run

    async def serve(*_, ready, **__):
        ready(["http://127.0.0.1:8000/token/"])

    async def leave(pilot):
        await pilot.pause()
        pilot.app.exit()

    def run(app):
        real_run(app, headless=True, auto_pilot=leave)
        assert not app.return_code

    # The walk-through has the reader save this from the planner.
    shutil.copy(ROOT / "scenarios" / "joe.toml", "friday.toml")
    parties.create("My party")
    for member in ("courier", "nurse"):
        parties.add_file("My party", next(ROOT.glob(f"scenarios/**/{member}.toml")))
    monkeypatch.setattr("chase.cli.terminal.interactive", lambda: True)
    monkeypatch.setattr("chase.cli.replay.interactive", lambda: True)
    monkeypatch.setattr(App, "run", run)
    monkeypatch.setattr("chase.web.server.serve", serve)
    assert chase(*shlex.split(command)).exit_code == 0


@pytest.mark.parametrize("name", sorted(PAGES))
def test_commands_are_written_for_powershell_too(name):
    for command in commands_in(PAGES[name]):
        assert_fit_for_powershell(command)


def test_the_examples_in_the_help_are_too(chase):
    names = re.findall(r"^  (\w+) ", chase("--help").stdout.partition("Commands:")[2], re.MULTILINE)
    assert "replay" in names
    for name in names:
        for example in re.findall(r"^ +(chase .*)", chase(name, "--help").stdout, re.MULTILINE):
            assert_fit_for_powershell(example)


def test_every_link_leads_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            page = folder / (target or name)
            assert page.exists(), (name, target)
            assert not heading or heading in anchors_in(page), (name, target, heading)


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^python3 .*pytest.*", PAGES["README.md"], re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


def test_the_animation_is_under_2_mb():
    assert (ROOT / "docs" / "pictures" / "joe.webp").stat().st_size < 2_000_000
