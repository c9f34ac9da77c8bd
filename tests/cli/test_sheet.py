import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from chase.scenario.library import find
from chase.scenario.writing import laid_out, to_toml
from tests.chases import JOE, THING, escape_of, random_scenario

NASTY = "<script>a|b</script> *x* [y](z) `q` &amp;"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_joes_sheet_has_the_figures_of_the_source(chase):
    text = chase("sheet", "joe").output
    assert "| Joe | 30 ft | 60 ft | d20+3 ≥ 14 | 34% | 14% |" in text
    assert "| Joe | 30 ft | 60 ft | d20+3 ≥ 14 | 78% | 58% |" in text
    assert "| Joe | Leap 34%, then Climbing 60% |" in text
    assert "| The creature | cannot | – | 2 actions |" in text
    assert "**Jump:** cleared in stride." in text
    assert "| In turn | Joe | the creature, Joe |" in text
    assert (
        f"**Joe:** escapes {escape_of(find('joe')).mean:.0%}" in text
        and "> Everything that would fit" in text
    )


@pytest.mark.parametrize("as_html", [False, True])
def test_names_and_notes_stay_text(chase, as_html):
    words = {"name": NASTY, "notes": NASTY}
    piece = words | {"text": NASTY, "length": 200, "trick": {"name": NASTY}}
    table = {"title": NASTY, "quarry": [JOE | words], "pursuer": [THING | {"delay": 1}]}
    Path("x.toml").write_text(laid_out(table | {"track": [piece], "finish": words}), "utf-8")
    text = chase("sheet", "x", *["--html"] * as_html).output
    page = Page(text if as_html else MarkdownIt().enable("table").render(text))
    assert not page.tags & {"script", "a", "em", "link", "img"}
    assert page.texts.count(NASTY) >= 4 and "http" not in text


@pytest.mark.parametrize("seed", range(8))
def test_any_chase_has_a_sheet_with_every_piece_on_it(chase, seed):
    Path("x.toml").write_text(to_toml(scenario := random_scenario(seed, 8)), "utf-8")
    chase("sheet", "x", "-o", "x.html")
    for text in Path("x.html").read_text("utf-8"), chase("sheet", "x").output:
        assert all(piece.name in text for piece in scenario.track)


def test_metres(chase):
    assert "| Joe | 9.1 m | 18 m |" in chase("sheet", "joe", "--metres").output


def test_it_will_not_write_over_a_scenario(chase):
    result = chase("sheet", "joe", "-o", "joe.toml")
    assert result.exit_code == 2 and ".html or .md" in result.stderr


def test_a_shared_flashlight_gives_a_runner_a_second_row(chase):
    quarry = [JOE | {"name": "A", "vision": "normal"}, JOE | {"name": "B", "vision": "flashlight"}]
    table = {"light": "black", "quarry": quarry, "pursuer": [THING | {"delay": 9, "spd": 9}]}
    Path("x.toml").write_text(laid_out(table | {"track": [{"length": 400}]}), "utf-8")
    text = chase("sheet", "x").output
    assert "| A | 7½ ft | 60 ft |" in text and "| A (lit), B | 15 ft | 60 ft |" in text


def test_what_a_failed_jump_costs_stands_alone_in_its_cell(chase):
    assert "| get no further, and try again |" in chase("sheet", "joe").stdout


def test_the_places_with_the_most_catches_come_first(chase):
    shares = [int(n) for n in re.findall(r" \((\d+)%\)", chase("sheet", "joe").output)]
    assert len(set(shares)) > 1 and shares == sorted(shares, reverse=True)


def test_an_adnd_sheet_has_its_own_figures_and_no_empty_tables(chase):
    text = chase("sheet", "rolak").stdout
    assert 'Level 6 human thief, STR 10, DEX 17, move 12"' in text and "5 lb (50 gp)" in text
    assert not any(words in text for words in ("P.P.", "| Careful |", "| Swim |", "## Loads"))
    assert "- 1\\. Colonnade: ☐☐☐☐☐ ☐☐☐☐☐\n" in text


def test_loads_say_when_a_runner_is_slowed(chase):
    table = {"quarry": [JOE | {"load": "120 lb"}], "pursuer": [THING | {"delay": 3}]}
    Path("x.toml").write_text(laid_out(table | {"track": [{"length": 200}]}), "utf-8")
    text = chase("sheet", "x").stdout
    assert "| Joe | 120 lb | 270 lb | 100 lb | 200 lb | 400 lb | 800 lb |" in text
    assert "45 ft (cut to ¾ by its load)" in text
