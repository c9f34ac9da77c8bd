"""The party screen and the paste dialog."""

from pathlib import Path

from textual.events import Paste

from chase.play import parties
from chase.tui.party.screen import PartyScreen
from tests.pilots import driving, playing

SHEETS = "Dana [b\nP.S. 12, Spd 18, S.D.C. 20\n\nOtt\nSTR 16, Move 90\n"


async def paste(app, text):
    await app.press("p")
    await app.app.on_event(Paste(text))
    await app.sees("Missing")


def names():
    return {party.name: [member.name for member in party.members()] for party in parties.saved()}


async def test_pasting_a_party_and_levelling_up():
    async with driving() as app:
        await app.press("y")
        assert "p Paste sheet f Add a file c Ready-made x Remove" in app.text
        await paste(app, SHEETS)
        assert "P.S. 12, Spd 18" in app.text
        await app.press("ctrl+s")
        assert "feet or inches?" in app.text
        await app.press("1")
        await app.sees('Ott move 9"')
        await paste(app, "Ott\nSTR 17, Move 12")
        await app.press("ctrl+s", "n")
        assert "STR 17, Move 12" in app.text
        await app.click("Ctrl+S")
        await app.sees("The party has Ott already")
        await app.press("y")
        await app.sees('Ott move 12"')
        assert "STR 17" in app.text and "Stride 36 ft a segment" in app.text
    assert names() == {"My party": ["Dana [b", "Ott"]}


async def test_keeping_several_parties():
    Path("me.toml").write_text("ps = 9\nclimb = 65", "utf-8")
    async with driving() as app:
        await app.press("y", "c", "1", "f", *"me", "enter", "1", "r", "ctrl+u", *"Old", "enter")
        await app.click("New party")
        await app.press(*"old", "enter")
        assert "already" in app.text
        await app.press(*"er", "enter")
        assert names() == {"older": [], "Old": ["Wren the burglar", "Me"]}
        Path("me.toml").rename("moved.toml")
        await app.press("s", "1", "down")
        assert "This file has gone" in app.text
        await app.press("x", "y", "d", "enter")
        assert names() == {"Old": ["Wren the burglar"], "older": []}
        await app.press("d", "y")
        assert "Party older" in app.text
    assert names() == {"older": []}


async def test_the_end_of_a_long_account_can_be_reached_on_a_wide_screen():
    async with driving(size=(140, 40)) as app:
        await app.press("y")
        await paste(
            app, "".join(f"Guard {name}\nP.S. 12, Spd 14\n\n" for name in "BCEFGHJK") + "Zed\nPS 31"
        )
        await app.press("tab", "end")
        await app.sees("P.S. 31")
        assert "9 characters" in app.text


async def test_solo_takes_a_pasted_sheet():
    async with driving() as app:
        await app.press("s")
        await paste(app, "Dana\nP.S. 12, Spd 18")
        await app.press("ctrl+s")
        await app.sees("Who ‹ Dana ›")


async def test_the_party_fills_the_screen_even_after_a_chase_has_loaded_its_styles():
    async with driving(playing("joe")) as app:
        await app.app.push_screen(PartyScreen())
        await app.until(lambda: app.screen.query_one("#members").size.height > 12)
