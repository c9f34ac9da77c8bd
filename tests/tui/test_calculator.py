from chase.scenario.library import find
from chase.scenario.model import Gap, all_pieces
from chase.tui.app import ChaseApp
from chase.tui.screens.calculator import CalculatorScreen
from tests.pilots import piloted


def calculator(*given, size=(80, 24)):
    return piloted(ChaseApp(lambda: CalculatorScreen(*given)), size)


async def seen(pilot):
    await pilot.pause()
    strips = pilot.app.screen._compositor.render_strips()
    return " ".join(" ".join(strip.text for strip in strips).split())


async def test_it_opens_on_a_runner_and_a_piece_and_answers_as_you_type():
    jan = find("jan")
    (canal,) = (piece for piece in all_pieces(jan.track) if isinstance(piece, Gap))
    async with calculator(jan.runners[1], canal) as pilot:
        text = await seen(pilot)
        assert "Dragon #93 30%" in text and "Chance of clearing each width" in text
        assert "▲ 11 ft" in text and "Dragon #93, toned down" in text
        await pilot.press("9", "f2")
        text = await seen(pilot)
        assert "Dragon #93: sure to make it" in text and "Swimming Speed" not in text
        await pilot.press("f3", "f3", "f3")
        assert "21.4 lb without sinking" in await seen(pilot)
        await pilot.press("escape")
        assert not isinstance(pilot.app.screen, CalculatorScreen)


async def test_a_mistake_is_shown_at_its_field_until_it_is_mended():
    async with calculator(size=(140, 44)) as pilot:
        assert "Level ground" in await seen(pilot)
        await pilot.press("[", "/", "]")
        text = await seen(pilot)
        assert "✗ write a number" in text and "Correct the marked field" in text
        await pilot.press("ctrl+u", "8")
        text = await seen(pilot)
        assert "✗" not in text and "A gap 8 ft wide" in text


async def test_the_kind_decides_which_measures_are_asked_for():
    async with calculator() as pilot:
        await pilot.press("8", "up", "enter", "down", "down", "enter", "down", "4")
        text = await seen(pilot)
        assert "A barrier 4 ft high" in text and "Chance of clearing each height" in text
        assert "width" not in text
