"""Playing a chase from a file with the user's own party in it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App
from textual.screen import Screen

from chase.planning.draft import Draft
from chase.planning.editing import valid_scenario
from chase.planning.recasting import Members, recast
from chase.play.parties import Party
from chase.scenario.files import refusal
from chase.scenario.quantities import ValidationError
from chase.scenario.reading import load
from chase.tui.open_chase import played
from chase.tui.party.choosing import members_of, party_row, with_parties
from chase.tui.screens.dialogs import Menu, numbered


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
