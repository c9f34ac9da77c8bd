import asyncio
from pathlib import Path

import pytest

from chase.planning.draft import STARTER
from chase.scenario.library import find
from chase.scenario.writing import to_toml
from chase.tui.app import ChaseApp
from chase.tui.planner.screen import PlannerScreen
from chase.tui.screens.chase import ChaseScreen
from tests.chases import scenario
from tests.pilots import Driver, piloted
from tests.planning.files import REFERENCES
from tests.scenario.test_party_keys import PARTY

TEXT = "# mine\n" + STARTER.read_text("utf-8")
TO_THE_ALLEY = ["down"] * 4


def planner(*given, size=(80, 24)):
    return piloted(ChaseApp(lambda: PlannerScreen(*given)), size)


@pytest.fixture
def path():
    Path("mine.toml").write_text(TEXT, "utf-8")
    return Path("mine.toml")


async def until(happened, explain=lambda: "it never happened"):
    """The limit is only there to end a failing test, however slow the machine."""
    for _ in range(1500):
        if happened():
            return
        await asyncio.sleep(0.02)
    pytest.fail(explain())


async def shows(pilot, *wanted, without="\0"):
    def text():
        strips = pilot.app.screen._compositor.render_strips()
        return " ".join(" ".join(strip.text for strip in strips).split())

    def showing():
        now = text()
        return without not in now and all(words in now for words in wanted)

    await until(showing, lambda: f"{wanted} never showed in: {text()}")
    return text()


async def answer(pilot, *steps):
    """Press each key, and wait for its words before the next."""
    for key, words in steps:
        await pilot.press(key)
        await shows(pilot, words)


async def test_typing_moves_the_odds_and_saving_keeps_the_file_as_it_was(path):
    async with planner(path) as pilot:
        await pilot.press(*TO_THE_ALLEY)
        await shows(pilot, "courier escapes 70%", "Careful 45 ft 37½ ft", "brick wall (21%)", "█")
        await pilot.press("enter", "down", "x")
        await shows(pilot, "✗ write a number")
        await pilot.press("backspace", *"150")
        await shows(pilot, "escapes 28% ▼42", "mine.toml · unsaved")
        await pilot.press("enter", "u")
        await shows(pilot, "escapes 70% ▲42")
        await pilot.press("r", "ctrl+s")
        assert path.read_text("utf-8") == TEXT.replace("length = 90", "length = 150")


async def test_a_fork_shows_what_each_route_costs_each_runner():
    ways = [
        {"name": "Short", "track": [{"length": 75}]},
        {"name": "Long", "only": "quarry", "track": [{"length": 225}]},
    ]
    made = scenario(
        [{"length": 75}, {"kind": "fork", "route": ways}], {"start": 30, "spd": 20, "actions": 4}
    )
    async with planner(None, to_toml(made)) as pilot:
        await pilot.press(*["down"] * 4)
        await shows(pilot, "Short Long", "Joe none +2.0", "Thing none cannot")


async def test_from_nothing_to_a_tuned_saved_and_printed_chase():
    async with planner() as pilot:
        await answer(pilot, ("a", "A piece:"), ("p", "Add a piece"), ("q", "unsaved"))
        await shows(pilot, "A gap 11 ft wide")
        await answer(pilot, ("t", "should escape"))
        await pilot.press(*"50")
        await Driver(pilot).click("Find changes")
        await shows(pilot, "Pick one change", "Make this change")
        await Driver(pilot).click("Make this change")
        await shows(pilot, "Planner", "No warnings", without="should escape")
        await pilot.press("p")
        await shows(pilot, without="Planner")
        assert isinstance(pilot.app.screen, ChaseScreen)
        await answer(pilot, ("q", "Planner"), ("o", "ready to print"))
        assert abs(pilot.app.screen_stack[1].plan.chances()["Dee the courier"] - 0.5) <= 0.05
        await pilot.press("escape")
        await answer(pilot, ("q", "not saved"), ("s", "Save as"))
        await pilot.press("enter")
        await until(lambda: pilot.app.return_code == 0)
    assert find("a-new-chase").track[-1].name == "Canal"
    assert "Canal" in Path("a-new-chase.html").read_text("utf-8")


async def test_the_tuner_changes_its_aim_for_a_party():
    async with planner(None, TEXT + '[[quarry]]\nsheet = "nurse"\nstart = 45\n') as pilot:
        await answer(pilot, ("t", "Each of the party should"), ("a", "Everyone should get away"))
        await pilot.press(*"50", "enter")
        await shows(pilot, "The chance that everyone gets away is", "Nurse Baptiste")


async def test_the_mouse_chooses_edits_and_reaches_every_command():
    async with planner() as pilot:
        await pilot.click("Minimap", offset=(36, 0))
        await shows(pilot, "90 ft · obstructed")
        await pilot.click("#outline", offset=(6, 6))
        await shows(pilot, "A barrier of 7 ft")
        await Driver(pilot).click("m More")
        await pilot.click("Menu OptionList", offset=(6, 0))
        await shows(pilot, "Brick wall 2")
        await pilot.click("#outline", offset=(6, 7))
        await shows(pilot, "Name Brick wall 2")


async def test_it_follows_another_editor_through_a_half_written_file(path):
    async with planner(path) as pilot:
        path.write_text(TEXT.replace("height = 7", "hight = 7"), "utf-8")
        await shows(pilot, "last good version", '"hight"', "Brick wall 7 ft")
        await pilot.press("a", "enter", "x")
        path.write_text(TEXT.replace('"Brick wall"', '"[/] [red]x"').replace("= 7", "= 4"), "utf-8")
        await shows(pilot, "[/] [red]x 4 ft")


async def test_unsaved_work_meets_a_change_made_elsewhere(path):
    async with planner(path) as pilot:
        await pilot.press(*TO_THE_ALLEY, "plus")
        path.write_text(TEXT + "# theirs\n", "utf-8")
        await shows(pilot, "changed elsewhere too")
        await pilot.press("s", "n")
        await shows(pilot, "Enter Save")
        await Driver(pilot).click("Enter Save")
        await shows(pilot, "a-new-chase.toml")
    assert path.read_text("utf-8").endswith("# theirs\n")
    assert find("a-new-chase").track[1].length == 100


@pytest.mark.parametrize("key", ["q", "ctrl+q"])
async def test_leaving_with_unsaved_work_asks_first(key):
    async with planner(None, TEXT) as pilot:
        await pilot.press(key)
        await shows(pilot, "changes that are not saved")
        await pilot.press("k")
        assert pilot.app.return_code is None
        await pilot.press(key, "d")
        await pilot.pause()
        assert pilot.app.return_code == 0


async def test_what_if_charts_a_number_and_applies_a_setting():
    async with planner(size=(140, 44)) as pilot:
        await pilot.press("w")
        await shows(pilot, "▲21", "Brick wall taken away")
        await answer(pilot, ("down", "BTS Power Leap (now)"))
        await pilot.press("escape", *TO_THE_ALLEY, "w")
        await shows(pilot, "● now 90 ft: 70%", "100%")
        await pilot.press(*["right"] * 6, "enter")
        await shows(pilot, "escapes 28% ▼42", "Alley 150 ft")


async def test_a_warning_leads_to_its_piece():
    async with planner(
        None, TEXT.replace('"ghoul"', '"hound"\ndelay = 9').replace("= 7", "= 20")
    ) as pilot:
        await shows(pilot, "! The outcome is all but certain")
        await pilot.press("exclamation_mark", "2")
        await shows(pilot, "A barrier of 20 ft", "The hound cannot pass")


async def test_it_starts_from_a_generated_chase_and_undo_goes_back():
    async with planner() as pilot:
        await pilot.press("g", "2")
        assert "A new chase" not in await shows(pilot, "unsaved")
        await pilot.press("u")
        await shows(pilot, "A new chase")


async def test_a_generated_chase_is_never_saved_over_the_open_file(path):
    async with planner(path) as pilot:
        await pilot.press(*TO_THE_ALLEY, "plus")
        await answer(pilot, ("g", "Anywhere"), ("2", "not saved"), ("s", "no file yet"))
        mine = path.read_text("utf-8")
        await answer(pilot, ("ctrl+s", "Save as"))
        await pilot.press(*"mine")
        await answer(pilot, ("enter", "mine.toml is there already"))
        await pilot.press("escape")
        await answer(pilot, ("u", "A new chase"))
    assert path.read_text("utf-8") == mine == TEXT.replace("length = 90", "length = 100")


async def test_work_outlives_a_closed_terminal_until_it_is_saved(path):
    def copies():
        return list(Path("home/recovery").glob("*.json"))

    async with planner(path) as pilot:
        await pilot.press(*TO_THE_ALLEY, "plus")
        await until(copies)
    async with planner(path) as pilot:
        await shows(pilot, "work that was never saved")
        await answer(pilot, ("r", "Alley 100 ft"), ("s", "mine.toml"))
        await until(lambda: not copies())
    assert find("mine").track[1].length == 100


async def test_saving_with_a_wrong_line_keeps_the_others_and_says_so(path):
    async with planner(path) as pilot:
        await pilot.press("down", "enter", "down", "down", "x", "down", "2")
        await shows(pilot, "2 actions late")
        await pilot.press("ctrl+s", "enter")
        await shows(pilot, "✗ write a number")
        titles = [toast.title for toast in pilot.app._notifications]
    assert "Not all saved" in titles and find("mine").runners[0].delay == 2


async def test_deleting_asks_about_what_depends_on_the_part():
    async with planner(None, REFERENCES) as pilot:
        await pilot.press(*["down"] * 5)
        await answer(pilot, ("x", "Ann’s order at Alley: careful"))
        await pilot.press("d")
        await shows(pilot, "Street", without="Alley")


async def test_a_hiding_place_says_who_hides_and_a_shared_light_has_both_distances():
    text = TEXT.replace('look = "street"', 'hide = { name = "Skip" }').replace("dusk", "black")
    text += '[[quarry]]\nname = "Bo"\nps = 9\nstart = 60\nvision = "flashlight"\n'
    async with planner(None, text.replace('"courier"', '"burglar"'), size=(160, 60)) as pilot:
        await pilot.press(*["down"] * 4)
        await shows(pilot, "only a runner with the best style hides", ", lit")


async def test_a_trick_says_who_springs_it_and_the_figures_follow_the_units():
    async with planner(
        None, TEXT.replace('look = "street"', 'trick = { name = "Bins" }'), size=(160, 60)
    ) as pilot:
        await pilot.press(*["down"] * 3)
        await shows(pilot, "a sensible quarry uses it", "courier 90 ft 90 ft")
        await answer(pilot, ("ctrl+f", "courier 27 m 27 m"))


async def test_one_key_settles_a_doubtful_number_and_unused_skills_are_listed(path):
    path.write_text(
        TEXT.replace("start = 60", "start = 60\nclimb = 65\nskills.cooking = 5"), "utf-8"
    )
    async with planner(path) as pilot:
        await shows(pilot, "Which is meant?")
        await answer(pilot, ("escape", "press f to pick a fix"), ("f", "Which is meant?"))
        await answer(pilot, ("1", "Brick wall"), ("exclamation_mark", '"cooking"'))
    assert 'climb = "65' in path.read_text("utf-8")


async def test_a_file_that_never_loaded_shows_its_faults(path):
    path.write_text("title = “x”", "utf-8")
    async with planner(path) as pilot:
        await pilot.press("enter", "e", "t", "w", "p", "s", "u", "down")
        await shows(pilot, "curly quotes")
        path.write_text(TEXT, "utf-8")
        await shows(pilot, "escapes 70%")
        await pilot.press("down", "enter")
        await shows(pilot, "Sheet courier")


async def test_work_can_still_be_saved_when_a_sheet_breaks_under_it(path):
    Path("thing.toml").write_text("ps = 9", "utf-8")
    async with planner(path, text := TEXT.replace('"ghoul"', '"thing"')) as pilot:
        Path("thing.toml").write_text("ps =", "utf-8")
        await shows(pilot, "last good version")
        await pilot.press("q", "s")
    assert path.read_text("utf-8") == text


async def test_a_power_is_added_and_edited_and_a_group_is_one_row():
    async with planner(None, PARTY) as pilot:
        await shows(pilot, "Cultist ×3", "* Revolver", "carried")
        await answer(pilot, ("down", "cut to ¾ by its load"), ("a", "A power for Ann"))
        await answer(pilot, ("w", "Add a power"), ("c", "Flight at Spd 10"), ("e", "Edit"))
        await pilot.press(*"Float", "enter")
        await shows(pilot, "* Float", without="Levitate")
        await answer(pilot, ("plus", "2 uses"), ("x", "cut to ¾ by its load"))
        assert pilot.app.screen.draft.text == PARTY
