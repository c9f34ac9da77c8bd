"""Wind as a GM meets it: its keys, costs, log, dice, saves and printed sheet."""

from attrs import evolve

from chase.controller import Controller, Reason
from chase.play import rulings
from chase.play.save_file import load
from chase.report.handout.as_markdown import markdown
from chase.report.handout.page import page
from chase.scenario.model import Side
from tests.chases import game, scenario
from tests.engine.tables import fork, ground, piece
from tests.pilots import driving, playing

ROUGH = ground(900, terrain="obstructed", light="black")
FORK = [ground(10), fork(Left=[ROUGH], Right=[ROUGH])]
GAP = [ground(50), piece("gap", width=11, fall=10), ground(50)]


def rows(controller, viewer=None):
    return {row.key: row for row in controller.view_for(viewer).prompt.rows}


def press(controller, key, face=1):
    number = list(rows(controller)).index(key)
    with controller.changing(Reason.ACTION) as run:
        run.choose(run.prompt().choices[number], decided=True, dealer=lambda check: face)
        while run.acting:
            run.choose(run.by_style())


def test_each_use_of_wind_has_its_key_and_its_cost():
    controller = Controller(game([ground(900)], wind=True), saved=False)
    assert {key: row.wind for key, row in rows(controller).items()} == {"1": 0, ">": -1, "z": 0}
    press(controller, ">")
    view, costs = controller.view_for(Side.QUARRY), rows(controller, Side.QUARRY)
    assert (costs[">"].wind, costs["2"].wind, costs["2"].wind_key, costs["z"].wind) == (
        -1,
        1,
        "<",
        1,
    )
    assert view.prompt.title == "Joe’s action · wind ●●○"
    assert view.roster[0].effects == ("wind ●●○",)
    assert "Joe · Sprint · wind 3 → 2" in [entry.heading for entry in view.log]
    assert "wind" not in repr(controller.view_for(Side.PURSUER).roster)


def test_at_a_fork_wind_leaves_the_digits_as_they_were():
    plain, windy = (rows(Controller(game(FORK, wind=on), saved=False)) for on in (False, True))
    assert all(
        (windy[key].name, windy[key].route) == (it.name, it.route) for key, it in plain.items()
    )
    routes = {key: row.route for key, row in windy.items() if row.wind_key}
    assert routes == {"> 1": "Left", "* 1": "Left", "> 3": "Right", "* 3": "Right"}


def test_focus_is_named_at_the_dice_and_in_the_log_and_outlasts_a_save():
    controller = Controller(game(GAP, {"start": 50}, wind=True))
    number, focus = list(rows(controller)).index("*"), rows(controller)["*"]
    assert (focus.chance, focus.sum) == ("74%", "Leap 74: 44 base, +30 for Focus")
    with controller.changing(Reason.ACTION) as run:
        run.seating = evolve(run.seating, rolling=frozenset({"Joe"}))
        run.choose(run.prompt().choices[number], decided=True)
    resumed = Controller(load(controller.saver.path).game)
    assert "30 for Focus" in resumed.view_for(Side.QUARRY).prompt.sum
    resumed.game.roll(1)
    entry = resumed.view_for(None).log[-1]
    assert entry.heading == "Joe · Jump with Focus · wind 3 → 2"
    assert "adds 30" in entry.rule
    rulings.change_roll(resumed.game, 1, 0, 75, False)
    while resumed.game.underway:
        resumed.game.roll()
    entry = next(entry for entry in resumed.view_for(None).log if entry.who == "Joe")
    assert (entry.action, entry.rolls[0].words) == (
        "Jump with Focus · wind 3 → 2",
        "Leap 75 > 74 ✗",
    )
    while resumed.game.cursor:
        resumed.game.undo()
    assert resumed.view_for(None).prompt.title.endswith("●●●")


def test_the_sheet_has_wind_and_its_jumps_are_without_focus():
    plain, windy = (markdown(page(scenario(GAP, wind=on), False)) for on in (False, True))
    assert "3 ☐☐☐" in windy and "Focus costs" in windy and "Focus" not in plain
    track = [text.split("The track")[1].split("The rules")[0] for text in (plain, windy)]
    assert track[0] == track[1]


async def test_at_a_fork_a_wind_key_asks_which_way():
    async with driving(playing(scenario(FORK, wind=True), rolling=frozenset({"Joe"}))) as app:
        assert "> Sprint −● * Focus −●" in app.text
        await app.press(">")
        await app.sees("Sprint: which way?")
        assert "Careful" not in app.text
        await app.press("escape", "*", "3")
        await app.sees("Running: d100, 44 or under")
        assert app.game.now.track[app.game.underway.choice.routes[0]].route.name == "Right"
        await app.press("escape")
        assert not app.game.underway


def test_a_route_keeps_its_digit_when_a_sprint_reaches_a_further_fork():
    inner = fork(Near=[ground(900)], Far=[ground(900)])
    track = [ground(10), fork(Left=[ground(60), inner], Right=[ground(900)])]
    listed = rows(Controller(game(track, wind=True), saved=False))
    assert [listed[key].route for key in ("3", "> 3")] == ["Right", "Right"]
    assert all(listed[key].route.startswith("Left") for key in ("1", "> 1", "> 5"))
