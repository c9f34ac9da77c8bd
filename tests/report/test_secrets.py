"""Nothing that is printed for the players gives away the other side."""

import json
import re

import pytest

from chase.play.game import Game
from chase.play.save_file import Saver
from chase.play.seating import Seating
from chase.play.visibility import sight_of
from chase.report import transcript
from chase.report.ending import ending
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.scenario.model import Side
from chase.scenario.reading import from_table
from tests.chases import game as new_game
from tests.chases import random_table


def printed(game, side):
    log = ChaseLog(game, side)
    text = [str(line) for line in transcript.as_text(log)]
    data = json.dumps(transcript.as_json(log), ensure_ascii=False)
    return "\n".join((*text, journal(log), data, *ending(log).mishaps))


@pytest.mark.parametrize("seed", range(20))
def test_players_read_no_unseen_pursuers_name_and_no_pursuers_figures(seed):
    table = random_table(seed, 7, 2, 3) | {"light": "night"}
    for number, sheet in enumerate(table["pursuer"]):
        sheet |= {"name": f"Zork{number}", "perception": 13, "delay": 3 * number}
        sheet |= {"style": "reckless", "pressure": 0}
    game = Game.begin(from_table(table, "marked"), seed)
    game.run_to_end()
    words = printed(game, Side.QUARRY)
    sights = [sight_of(game.events, n, Side.QUARRY) for n in game.story]
    seen = {game.scenario.runners[runner].name for sight in sights for runner in sight.runners}
    assert set(re.findall(r"Zork\d", words)) <= seen
    assert "+13" not in words
    for entry in ChaseLog(game, Side.QUARRY).entries():
        theirs = [r for r in entry.rolls if entry.side is Side.PURSUER and r.passed is not None]
        assert not any(re.search(r"\d", r.words) for r in theirs if not r.words.startswith("Q"))


def test_a_pursuers_fall_is_told_without_its_target():
    track = [{"length": 900, "terrain": "obstructed", "weather": "slick", "light": "night"}]
    game = new_game(track, {"start": 70, "spd": 8}, {"style": "reckless", "perception": 13})
    game.choose(game.by_style(), dealer=lambda check: 1)
    game.choose(game.by_style(), dealer=lambda check: check.dice.sides)
    target = game.now.rolls[-1].check.target
    assert ending(ChaseLog(game)).mishaps[0].endswith(f"Running 100 > {target} ✗")
    assert ending(ChaseLog(game, Side.QUARRY)).mishaps[0].endswith(": Running ✗")
    assert "+13" in printed(game, None)
    assert "+13" not in printed(game, Side.QUARRY)


def test_unseen_pursuers_cannot_be_counted_by_their_sounds():
    counts = []
    for pack in (1, 4):
        pursuers = [{"name": f"Zork{n}"} for n in range(pack)]
        game = new_game([{"length": 2000}], {"start": 900}, pursuers)
        while game.chase.taken[0] < 4:
            game.choose(game.by_style())
        counts.append(len(list(ChaseLog(game, Side.QUARRY).entries())))
    assert counts[0] == counts[1]


def test_hunters_are_not_told_of_a_search_that_missed():
    track = [{"length": 50, "hide": {"name": "Bin", "cover": 7}}, {"length": 900}]
    game = new_game(track, {"start": 45}, {"spd": 20})
    game.choose(next(choice for choice in game.prompt().choices if choice.kind.word == "hide"))
    game.choose(game.by_style(), dealer=lambda check: 1)
    assert "7 for cover" in printed(game, None)
    assert "erception" not in printed(game, Side.PURSUER)


@pytest.mark.parametrize("form", ["--text", "--journal", "--json"])
def test_a_solo_chase_is_printed_in_the_players_view(chase, form):
    game = new_game([{"length": 2000}], {"start": 900}, {"name": "Zork"}, notes="Zork")
    game.seating = Seating(players_view=True, solo=True)
    for _ in range(4):
        game.choose(game.by_style())
    (saver := Saver(game)).save()
    words = chase("replay", saver.path, form).output
    assert ("Joe" in words, "Zork" in words) == (True, False)
