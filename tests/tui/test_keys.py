"""Keys on every screen: fast typing, Caps Lock, and what the footer offers."""

import sys
from importlib import import_module
from pkgutil import walk_packages

import pytest
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character
from textual.screen import ModalScreen, Screen
from textual.widgets import Input

import chase.tui as tui
from chase.scenario import values
from chase.scenario.key import Key
from chase.tui.app import ChaseApp
from chase.tui.screens.dialogs import Item, Menu
from chase.tui.screens.form_dialog import FormDialog
from chase.tui.screens.help import HelpScreen
from tests.pilots import driving, playing

NAME, NOTES = (Key(name, values.TEXT, "") for name in ("name", "notes"))


class Questions(Screen):
    """`m` opens a menu, which leads to a second menu and then to a form."""

    BINDINGS = (("m", "menu"),)

    def __init__(self):
        super().__init__()
        self.answers = []

    def action_menu(self):
        def form(_):
            dialog = FormDialog("", [NAME, NOTES], self.answers.append, {"name": "70"})
            self.app.push_screen(dialog)

        def second(_):
            self.app.push_screen(Menu("", [Item("1", "", 1), Item("2", "", 2)]), form)

        self.app.push_screen(Menu("", [Item("a", "", 1)]), second)


async def test_no_key_is_lost_in_a_series_of_dialogs():
    async with driving(Questions) as app:
        await app.burst(*"ma250", "down", *"xy", "enter", *"ma", "down", "enter", "9", "enter")
        assert app.screen.answers == [{"name": "50", "notes": "xy"}, {"name": "9"}]


async def test_caps_lock_and_a_french_top_row_change_only_typed_text():
    async with driving(Questions) as app:
        await app.burst(*"MA1MAx", "enter")
        assert app.screen.answers == [{"name": "MAx"}]
        await app.burst(*"maé(é", "enter")
        assert app.screen.answers[-1] == {"name": "(é"}


def every_binding():
    for found in walk_packages(tui.__path__, "chase.tui."):
        for each in vars(import_module(found.name)).values():
            ours = getattr(each, "__module__", "") == found.name
            if ours and isinstance(each, type) and issubclass(each, DOMNode):
                yield each, list(Binding.make_bindings(vars(each).get("BINDINGS", ())))


def test_every_command_is_in_reach_in_an_editor_and_on_a_french_keyboard():
    kept_by_editors = {"ctrl+p", "ctrl+q", "ctrl+f", "ctrl+e", "f1", "f3"}

    def is_easy(key):
        return key not in kept_by_editors and key_to_character(key) not in set("[]{}\\|@#~`^")

    only_by_menu = set()
    for owner, bindings in every_binding():
        easy = {binding.action for binding in bindings if is_easy(binding.key)}
        for binding in bindings:
            if binding.action not in easy:
                assert issubclass(owner, App | Screen), binding
                assert binding.description and not issubclass(owner, ModalScreen), binding
                only_by_menu.add(binding.description)
    assert only_by_menu >= {"Feet or metres", "Quit"}


async def test_the_menu_does_what_ctrl_f_and_ctrl_q_do():
    async with driving(Questions) as app:
        await app.burst(":", *"metres")
        await app.sees("Feet or metres Ctrl+F")
        await app.press("enter")
        await app.until(lambda: app.app.settings.metres)
        await app.burst("f4", *"quit")
        await app.sees("Quit Ctrl+Q")
        await app.burst("enter")
        await app.until(lambda: app.app.return_code == 0)


async def test_the_footer_offers_only_a_help_key_that_works():
    async with driving(size=(120, 30)) as app:
        await app.sees("? Help")
        await app.press("?")
        assert "? Help" not in app.text
        await app.press("escape")
        await app.sees("? Help")
        await app.press("j")
        field = app.screen.query(Input).first().focus()
        await app.sees("F1 Help")
        await app.press("?", "ctrl+f", "f1")
        assert (field.value, app.app.settings.metres) == ("?", True)
        assert isinstance(app.screen, HelpScreen)
        await app.press("escape", "ctrl+f")


async def test_the_footer_follows_a_dice_field_that_takes_question_marks_once_begun():
    async with driving(playing("joe", names=["Joe"], rolling=frozenset(["Joe"])), (120, 30)) as app:
        await app.press("1")
        await app.until(lambda: isinstance(app.app.focused, Input))
        await app.sees("? Help")
        await app.press("1")
        await app.sees("F1 Help")


@pytest.mark.parametrize(("crashes", "status"), [(True, 1), (False, 0)])
def test_the_exit_status_tells_of_a_crash(chase, monkeypatch, crashes, status):
    def first_frame(app):
        assert sys.__stderr__ is sys.__stdout__
        if crashes:
            raise IndexError
        app.exit()

    monkeypatch.setattr(sys, "__stderr__", sys.__stderr__)
    monkeypatch.setattr("chase.cli.terminal.interactive", lambda: True)
    monkeypatch.setattr(ChaseApp, "on_ready", first_frame)
    monkeypatch.setattr(ChaseApp, "run", lambda app: super(ChaseApp, app).run(headless=True))
    assert chase().exit_code == status
