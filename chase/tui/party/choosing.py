"""Choosing a saved party to put into a chase."""

from collections.abc import Callable
from typing import Any

from rich.text import Text
from textual.app import App

from chase.planning.recasting import Members
from chase.play import parties
from chase.play.parties import Party
from chase.scenario.faults import BadFileError
from chase.scenario.values import printable
from chase.tui.party.screen import PartyScreen


def with_parties(app: App[Any], then: Callable[[list[Party]], object]) -> None:
    """Call `then` with the parties that have members. With none, the party screen comes first."""

    def back(_: None) -> None:
        if made := usable_parties():
            app.call_later(then, made)

    if found := usable_parties():
        then(found)
    else:
        app.push_screen(PartyScreen(), back)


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
            printable(str(error)), title="Fix the party first", severity="error", markup=False
        )
        return None
    return members


def party_row(party: Party, words: str = "") -> Text:
    """A party's name, any more words, and its members."""
    names = ", ".join(member.name for member in party.members())
    return Text.assemble(
        (party.name, "bold"), words, (f"  {names}", "dim"), no_wrap=True, overflow="ellipsis"
    )
