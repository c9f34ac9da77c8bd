"""The players' terminal, and what the GM's app does for those who watch."""

import json
from contextlib import asynccontextmanager

import psutil
from attrs import evolve

from chase.controller import Reason
from chase.play import rulings, save_file
from chase.play.data_folder import home
from chase.tui.screens.chase import ChaseScreen
from chase.tui.watch.app import WatchApp
from chase.watch import current
from chase.watch.audience import Attendance, watching
from tests.chases import scenario
from tests.pilots import Driver, driving, playing
from tests.watch.table import act, gm_of, viewing


@asynccontextmanager
async def second_terminal(save=None):
    async with WatchApp(save).run_test(size=(80, 24)) as pilot:
        yield Driver(pilot)


async def test_a_second_terminal_follows_rolls_corrections_undo_and_the_ending():
    track = [{"length": 150, "terrain": "obstructed", "notes": "SECRET"}]
    gm = gm_of(scenario(track, {"style": "reckless"}, {"name": "SECRET", "delay": 50}))
    gm.game.seating = evolve(gm.game.seating, rolling=frozenset({"Joe"}))
    async with second_terminal() as tv:
        await tv.sees("Waiting for the GM")
        act(gm)
        await tv.sees("Joe rolls Perception: d20")
        with gm.changing(Reason.ACTION) as game:
            game.roll(17)
        await tv.sees("Perception 17")
        with gm.changing(Reason.RULING) as game:
            rulings.change_roll(game, 1, 0, 19, False)
        await tv.sees("Perception 19")
        with gm.changing(Reason.REWIND) as game:
            game.go_to(0)
            game.seating = evolve(game.seating, rolling=frozenset())
        await tv.until(lambda: "Perception 19" not in tv.text)
        await tv.sees("Joe’s action")
        assert tv.app.scene.size.height > 12
        with gm.changing(Reason.SKIP) as game:
            game.run_to_end()
        await tv.sees("Joe escapes.")
        assert "SECRET" not in tv.text


async def test_no_key_of_a_second_terminal_does_anything_but_leave():
    gm = act(gm_of("hospital"), 4)
    saved = gm.saver.path.read_bytes()
    async with second_terminal(gm.saver.path) as tv:
        await tv.sees("Marcus")
        await tv.press()
        before = tv.text
        await tv.pilot.press(*"vgue1?", "ctrl+p", "ctrl+o", "f1", "tab", "enter")
        assert (tv.text, len(tv.app.screen_stack)) == (before, 1)
        assert gm.saver.path.read_bytes() == saved
        gm.saver.path.write_bytes(saved + b"?\n")
        await tv.sees("damaged")
        assert watching(gm.saver.path) == 1
        await tv.pilot.press("q")
    assert (tv.app.return_code, watching(gm.saver.path)) == (0, 0)


async def test_the_chase_that_the_gm_opens_is_followed_before_anything_happens_in_it(tmp_path):
    old = act(gm_of("joe"))
    old.save_as(tmp_path / "friday.chase")
    act(gm_of("woods"))
    async with driving(playing("hospital")) as app:
        await app.until(lambda: "Brendan" in save_file.load(current.newest()).game.scenario.title)
        await app.press("1")
        assert current.newest() == app.chase.controller.saver.path.resolve()
    saver = save_file.load(tmp_path / "friday.chase")
    async with driving(lambda: ChaseScreen(saver.game, saver)) as app:
        await app.until(lambda: current.newest() == saver.path.resolve())


async def test_the_gm_sees_how_many_watch_and_what_they_can_see():
    def underlined():
        strips = app.screen._compositor.render_strips()
        return "".join(s.text for strip in strips for s in strip if s.style and s.style.underline)

    track = [{"length": 900}, {"kind": "door"}, {"length": 100}]
    foes = [{"name": "Hound", "start": 380}, {"name": "Lurker"}]
    Attendance(None).report(3)
    killed = {"pid": psutil.Process().pid, "started": 0, "save": None, "viewers": 5}
    (home() / "watchers" / "killed.json").write_text(json.dumps(killed))
    async with driving(playing(scenario(track, {"start": 400}, foes, light="night"))) as app:
        await app.sees("3 watching · players see what is underlined · unseen: Lurker")
        assert "Hound" in underlined() and "━" in underlined()
        assert "Lurker" not in underlined() and "▯" not in underlined()
        await app.press("v")
        assert "3 watching" in app.text and "Lurker" not in app.text


async def test_one_key_serves_the_page_until_the_app_ends():
    async with driving() as app:
        await app.press("v")
        assert app.game.seating.players_view
        await app.press("ctrl+o")
        await app.sees("Only this machine can open it")
        [old] = app.app.page_server.addresses
        await app.press("n")
        await app.until(lambda: list(app.app.page_server.addresses) not in ([], [old]))
        [address] = app.app.page_server.addresses
        await app.sees(address)
        await app.sees("█▄▄▄█")
        assert old not in app.text
        await app.press("escape")
        async with viewing(address) as viewer:
            await viewer.sees("Joe")
            await app.sees("1 watching")
        servers = [it for it in psutil.Process().children() if "chase.web" in it.cmdline()]
    assert servers and not any(it.is_running() for it in servers)
