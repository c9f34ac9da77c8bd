"""Choosing a saved party to put into a chase."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import App
from textual.screen import Screen

from chase.planning.draft import Draft
from chase.planning.editing import valid_scenario
from chase.planning.recasting import Members, recast
from chase.play import parties
from chase.play.parties import Party
from chase.scenario.faults import BadFileError
from chase.scenario.files import refusal
from chase.scenario.quantities import ValidationError
from chase.scenario.reading import load
from chase.scenario.values import printable
from chase.tui.open_chase import played
from chase.tui.party.screen import PartyScreen
from chase.tui.screens.dialogs import Menu, numbered


def with_parties(app: App[Any], then: Callable[[list[Party]], object]) -> None:
    """Call `then` with the parties that have members. With none, the party screen comes first."""

    def back(_: None) -> None:
        if made := usable_parties():
            app.call_later(then, made)

    if found := usable_parties():
        then(found)
    else:
        app.push_screen(PartyScreen(), back)


def play_with_party(
    app: App[Any], path: Path, show: Callable[[Callable[[], Screen[Any]]], object]
) -> None:
    """Play the chase in a file with a party in place of the players' side. The file is only read.

    `show` gets the function that makes the screen, which raises BadFileError for a faulty file.
    """

    def screen(members: Members) -> Screen[Any]:
        load(path)
        try:
            changes = recast(draft := Draft(path), members)
        except ValidationError as error:
            raise refusal(path, f"this party does not fit it: {error}") from None
        if changes:
            app.notify("\n".join(changes), markup=False, timeout=8)
        return played(valid_scenario(draft))

    def play(party: Party | None) -> None:
        if party and (members := members_of(app, party)):
            show(partial(screen, members))

    def ask(found: list[Party]) -> None:
        if found[1:]:
            rows = numbered([(party_row(party), party) for party in found])
            app.push_screen(Menu("Play with which party?", rows), play)
        else:
            play(found[0])

    with_parties(app, ask)


def usable_parties() -> list[Party]:
    """The parties that have members. If the list is faulty, the party screen says why."""
    try:
        return [party for party in parties.saved() if party.sheets]
    except BadFileError:
        return []


def members_of(app: App[Any], party: Party) -> Members | None:
    """Load a party and remember it as the last one used, or else say what is wrong with it."""
    try:
        members = party.runners()
        if party in parties.saved()[1:]:
            parties.remember(party.name)
    except BadFileError as error:
        app.notify(
            printable(str(error)), title="Mend the party first", severity="error", markup=False
        )
        return None
    return members


def party_row(party: Party, words: str = "") -> Text:
    """A party's name, any more words, and its members."""
    names = ", ".join(member.name for member in party.members())
    return Text.assemble(
        (party.name, "bold"), words, (f"  {names}", "dim"), no_wrap=True, overflow="ellipsis"
    )
