from pathlib import Path

from chase.tui.screens.chase import ChaseScreen
from chase.tui.solo.setup import SoloScreen
from tests.pilots import driving

CHASE = """\
[[quarry]]
sheet = "party/ann.toml"
name = "[b]Ann"
start = 60
move = 90  # in chain
[[pursuer]]
sheet = "hound"
[[track]]
length = 900
"""


def write(name, text):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


async def test_one_key_mends_each_doubt_and_the_chase_then_opens():
    path, sheet = write("mine.toml", CHASE), write("party/ann.toml", "str = 12\nclimb = 65\n")
    async with driving() as app:
        await app.press("end", "enter")
        assert "[b]Ann" in app.text and "move = 90: feet or inches?" in app.text
        await app.press("enter", "escape")
        assert path.read_text("utf-8") == CHASE
        await app.press("enter", "1")
        await app.sees("Your answer is written into ann.toml.")
        await app.press("1")
        await app.until(lambda: isinstance(app.screen, ChaseScreen))
        ann = app.game.scenario.runners[0]
    assert (ann.move, ann.skills) == (9, {"climbing": 65})
    assert path.read_text("utf-8") == CHASE.replace("move = 90", 'move = "90 ft"')
    assert sheet.read_text("utf-8") == 'str = 12\nclimb = "65%"\n'


async def test_a_read_only_file_is_left_alone_and_the_reason_is_shown():
    write("party/ann.toml", "str = 12")
    (path := write("mine.toml", CHASE)).chmod(0o444)
    async with driving() as app:
        await app.press("end", "enter", "1")
        await app.sees("cannot be rewritten: it is read-only")
    assert path.read_text("utf-8") == CHASE


async def test_a_sheet_brought_to_solo_is_mended_and_then_chosen():
    sheet = write("ann.toml", 'name = "Ann"\nstr = 12\nclimb = 65\n')
    async with driving(SoloScreen) as app:
        await app.press("f", *"ann.toml", "enter")
        await app.sees("Your answer is written into ann.toml.")
        await app.press("1")
        await app.sees("‹ Ann ›")
    assert 'climb = "65%"' in sheet.read_text("utf-8")
