"""What a browser is sent keeps up with the GM, and holds nothing that the players may not know."""

import json
import re
from itertools import count
from random import Random

import pytest
from attrs import evolve

from chase.controller import Reason
from chase.play.seating import seated
from chase.scenario.model import Side
from chase.scenario.reading import from_table
from chase.watch.follower import Update
from chase.web.messages import words_message
from chase.web.projector import Projector
from tests.chases import random_table, scenario
from tests.play.test_random_play import ROUNDS, answer, random_step
from tests.watch.table import act, gm_of, serving, until, viewing

# Each name starts with a letter of its own, which shows even if the scene cuts the name short.
MARKS = "[\u1200\u1401-\u14ff]"
NEVER = "\u1200"
SIZE = 60, 12


@pytest.fixture(autouse=True)
def quick_film(monkeypatch):
    """Each action is shown in two or three frames, with no pause between them."""
    clock = count(step=0.16)
    monkeypatch.setattr("chase.web.projector.monotonic", lambda: next(clock))
    monkeypatch.setattr("chase.web.room.FRAMES_A_SECOND", 1000)


def marked(seed, side):
    """A random chase at night, with a mark on every note, every piece and the other side."""
    table, letters = random_table(seed, 7, 2, 2), map(chr, count(0x1401))
    other = "pursuer" if side is Side.QUARRY else "quarry"

    def mark(part):
        part["name"] = f"{next(letters)} place"
        for inner in (*part.get("track", ()), *part.get("route", ())):
            mark(inner)
            inner["notes"] = NEVER
        for key in sorted(part.keys() & {"trick", "hide", "finish"}):
            mark(part[key])

    mark(table)
    del table["name"]
    for sheet in table[other]:
        sheet.pop("carried_by", None)
        sheet |= {"name": f"{next(letters)}foe", "hp": 791, "perception": 13}
    for sheet in table["pursuer"]:
        sheet.pop("target", None)
    if side is Side.QUARRY:
        table["pursuer"][0]["hidden"] = True
    return from_table(table | {"light": "night", "notes": NEVER, "players": str(side)}, "marked")


def marks_in_sight(log):
    """The marks of everything that the players have seen so far."""
    names = []
    for sight in map(log.sight, range(log.game.cursor + 1)):
        names += map(sight.name_of, sight.known)
        for node in (sight.track[index] for index in sight.nodes):
            names += sight.place_name(node.index), node.route.name if node.route else ""
    return set(re.findall(MARKS, "".join(names)))


async def caught_up(viewer, gm):
    """Wait until the page has just what the players' view on the GM's own screen would."""
    view, projector = gm.view_for(gm.game.seating.side, entries=8), Projector()
    projector.show(view, 0)
    wanted = {"words": words_message(Update(view)), "frame": projector.frame(SIZE)}
    wanted = {part: json.loads(message) for part, message in wanted.items()}
    await until(lambda: viewer.page == wanted, lambda: f"{viewer.text}\n{wanted['words']}")


@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_random_play_is_followed_and_no_secret_is_sent(seed):
    side, dice = Side.PURSUER if seed % 3 == 2 else Side.QUARRY, Random(seed)
    gm = gm_of(marked(seed, side), 987_654_321 + seed)
    gm.game.seating = seated(gm.game.scenario, real_dice=bool(seed % 2))
    gm.game.seating = evolve(gm.game.seating, pause_at_contact=True)
    seen, ever_sent = set(), set()
    async with serving() as server, viewing(server.address) as viewer:
        for step in range(30):
            with gm.changing(Reason.ACTION) as game:
                (random_step if step else answer)(game, dice)
            await caught_up(viewer, gm)
            seen |= marks_in_sight(gm.log_for(side))
            sent = "".join(viewer.sent)
            viewer.sent.clear()
            ever_sent |= set(re.findall(MARKS, sent))
            assert ever_sent <= seen, (step, viewer.text)
            assert not re.search(r"\b[678]\d\d hp|\+13\b|98765432", sent), (step, viewer.text)
    assert ever_sent


async def test_chases_that_differ_only_in_their_secrets_are_sent_alike(tmp_path, monkeypatch):
    async def recorded(name, far, foe):
        monkeypatch.setenv("CHASE_HOME", str(tmp_path / name))
        track = [{"length": 900, "notes": name}, {"length": 900}, *far]
        foes = [{"name": "Hound", "start": 460} | foe, {"name": name, "delay": 99, "hidden": True}]
        gm, pages = gm_of(scenario(track, {"start": 500}, foes, notes=name, light="night")), []
        async with serving() as server, viewing(server.address) as viewer:
            for _ in range(12):
                await caught_up(viewer, act(gm))
                pages.append(json.dumps(viewer.page))
        return pages

    one = await recorded("Lurker", [{"kind": "door"}], {"hp": 9, "ps": 12})
    other = await recorded("Stalker", [{"length": 70}] * 4, {"hp": 60, "ps": 30, "strike": 4})
    assert len(set(one)) > 6 and "Hound" in one[-1]
    assert one == other
