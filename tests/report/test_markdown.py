"""People's text stays text in Markdown, as a real parser reads it."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from chase.report.markdown import literal

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SCRAPS = [*"\\`*_[]()<>|~&#$!+-=.:a1 \t\n\r", "1984", "    ", "---", "```", "&amp;", "<b>", "\n\n"]
PLACES = ["{}", "# {}", "> {}", "**{}**", "*Note: {}*", "**GM:** {}", "| {} |\n|---|"]


def parsed(markdown):
    """The kinds of token, and the text."""
    tokens = [t for block in PARSER.parse(markdown) for t in block.children or [block]]
    return [t.type for t in tokens], "".join(t.content for t in tokens)


@pytest.mark.parametrize("place", PLACES)
@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join).filter(str.strip))
@example("1984. A cold year")
@example("  - 123456789) x")
@example("1984)")
def test_text_adds_no_markup_and_loses_no_word(place, text):
    kinds, words = parsed(place.format("X"))
    expected = kinds, words.replace("X", " ".join(text.split()))
    assert parsed(place.format(literal(text))) == expected


def test_a_decimal_point_is_not_escaped():
    assert literal("1.5 seconds") == "1.5 seconds"
