"""A mob at the table: it costs few keys, few lines and little time."""

import re

from chase.play.game import Game
from chase.play.prompts import Contact
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.report.view_builder import action_seconds, build_view
from chase.scenario.model import Side
from tests.pilots import driving, playing
from tests.tui.test_party_actions import ROAD, keys, party

MOB = {"name": "Drowned man", "count": 12, "spd": 20, "hp": 9}


def mobbed(**mob):
    return party(ROAD, ann={"start": 30}, bob={"start": 900}, foe=MOB | mob)


async def test_one_hold_answers_for_the_rest_of_the_group_and_is_undone_as_one():
    async with driving(playing(mobbed())) as app:
        await keys(app, "zz")
        assert isinstance(app.game.prompt(), Contact)
        asked_at = app.game.cursor
        await keys(app, "0")
        assert "Ann’s action" in app.text and "Drowned man 12 holding Ann" in app.text
        told = journal(ChaseLog(app.game))
        assert "11 more pile on, and now Drowned man 12 has hold of Ann." in told
        await keys(app, "u")
        assert app.game.cursor == asked_at


async def test_breaking_free_of_one_says_nothing_of_the_next():
    async with driving(playing(mobbed())) as app:
        await keys(app, "zz2")
        assert "Drowned man 2 reaches Ann" in app.text


async def test_a_delay_is_not_logged_and_a_group_waits_in_one_step():
    async with driving(playing(mobbed(delay=4))) as app:
        await keys(app, "azz ")
        assert app.game.chase.taken[2:] == (1,) * 12
        await keys(app, "a" + "11" * 4)
        told = journal(ChaseLog(app.game))
        assert (told.count("On the way"), told.count("Drowned man ×12 · Arrives")) == (0, 1)


def test_the_turn_of_a_mob_is_shown_in_the_time_of_two_runners():
    game, seconds = Game.begin(party(start=900, foe=MOB), 1), []
    for _ in range(14):
        game.choose(game.by_style())
        seconds.append(action_seconds(game.now, build_view(ChaseLog(game), 1, 1)))
    assert abs(sum(seconds[2:]) - sum(seconds[:2])) < 0.01


async def test_a_group_that_has_split_up_is_named_once_where_room_is_short():
    async with driving(
        playing(party(start=1500, foe=MOB | {"name": "Drowned fisherman of the bay"}))
    ) as app:
        await keys(app, "gm31200\ngm41400\ngm51600\ngm61800\n")
        assert "d1 Drowned fishe… d2 d3 d4 d×8" in app.text


def test_players_read_the_turn_of_a_mob_that_is_half_seen_as_one_entry():
    dark = [{"length": 2000, "light": "night", "terrain": "obstructed"}]
    game = Game.begin(party(dark, start=100, foe=MOB | {"style": "reckless"}), 3)
    game.run_to_end()
    told = [entry for entry in ChaseLog(game, Side.QUARRY).entries() if entry.side is Side.PURSUER]
    times = [game.events[entry.number].time for entry in told]
    assert len(times) == len(set(times)) > 0


async def test_a_number_in_a_name_is_set_off_from_its_distance():
    async with driving(playing(party(start=1500, foe=MOB))) as app:
        assert re.search(r"d×12 Drowned man [\d,]+ ft", app.text)
