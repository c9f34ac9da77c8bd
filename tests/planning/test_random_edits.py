"""Any run of edits, on a file written in any way, keeps comments and the meaning of references."""

import re
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chase.planning import editing, templates
from chase.planning.draft import Draft
from chase.planning.parts import inside, parts
from chase.scenario.model import Fork, Piece, Route, Runner, Side, fold
from chase.scenario.quantities import ValidationError
from chase.scenario.reading import structure
from chase.scenario.validation import orders_for
from tests.planning.files import COMMENTED, DOTTED, INLINE, LONE, REFERENCES
from tests.planning.form_typing import type_in

FILES = {"commented": COMMENTED, "inline": INLINE, "lone": LONE, "dotted": DOTTED}
NAMES = ["", "Ann", "Yard", "Split", "A", "Low road", "Left", "Up, over", "quarry", "New"]


def comments(text):
    return Counter(re.findall(r'#(?! not a comment)[^"\n]*$', text, re.MULTILINE))


def meanings(scenario, without=None):
    """What each reference comes to, by position and with no names."""
    found = [p for a, p in parts(scenario).items() if not (without and inside(a, without))]
    runners = [part for part in found if isinstance(part, Runner)]

    def order(runner, piece):
        given = {fold(place): word for place, word in runner.orders.items()}.get(fold(piece.name))
        if isinstance(piece, Fork):
            return [r.name == given for r in piece.routes if any(r is part for part in found)]
        return given if given in orders_for(piece) else None

    return [
        [order(r, part) for r in runners]
        if isinstance(part, Piece)
        else [part.admits(r) for r in runners]
        if isinstance(part, Route)
        else [r.name == getattr(part, "target", None) for r in runners]
        for part in found
    ]


@pytest.mark.parametrize("text", [*FILES.values(), REFERENCES], ids=[*FILES, "references"])
@settings(max_examples=4, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(dice=st.randoms(use_true_random=True))
def test_random_edits(text, dice):
    draft = Draft(text=text)
    for _ in range(10):
        before = draft.text
        try:
            edit_at_random(dice, draft)
        except ValidationError as refusal:
            assert draft.text == before and "TOML" not in str(refusal)
    while draft.undo():
        pass
    assert draft.text == text


def edit_at_random(dice, draft):
    scenario, text, before = draft.scenario, draft.text, parts(draft.scenario)
    chosen = dice.choice(list(before))
    edit = dice.choice(["add", "copy", "delete", "notes", "lines", *["move", "rename"] * 2])
    if edit == "add" and isinstance(before[chosen], Runner):
        added = editing.add_runners(draft, dice.choice(list(Side)), {"name": "Mo", "ps": 9})
        assert parts(draft.scenario)[added].ps == 9
    elif edit == "add" and isinstance(before[chosen], Fork):
        added = editing.add_route(draft, chosen)
        assert parts(draft.scenario)[added].track[0].length == 120
    elif edit == "add" and isinstance(before[chosen], Route) and before[chosen].rejoins:
        added = editing.add_finish(draft, chosen)
        assert parts(draft.scenario)[added].name.startswith("A way out")
    elif edit == "add":
        table = dice.choice([*templates.ready_made(), *templates.ready_made()[-1:] * 5])
        added = editing.add_piece(draft, chosen, table)
        assert parts(draft.scenario)[added].text == structure(Piece, table, "").text
    elif edit == "copy":
        copy = editing.copy(draft, chosen)
        assert type(parts(draft.scenario)[copy]) is type(before[chosen])
    elif edit == "move":
        moved = editing.move(draft, chosen, dice.choice([-1, 1]))
        assert parts(draft.scenario)[moved] == before[chosen]
        assert len(parts(draft.scenario)) == len(before) and comments(draft.text) == comments(text)
    elif edit == "delete":
        assert editing.delete(draft, chosen) in parts(draft.scenario)
        assert meanings(draft.scenario) == meanings(scenario, without=chosen)
        return
    elif edit == "rename" and chosen:
        errors = type_in(draft, chosen, name=dice.choice(NAMES)).errors
        assert meanings(draft.scenario) == meanings(scenario) and "TOML" not in str(errors)
    elif edit == "lines" and isinstance(before[chosen], Runner):
        lines = {"skills": dice.choice(["", "balance 5", "climbing 9, swimming 8, balance 7"])}
        assert not type_in(draft, chosen, **lines, orders="").errors
    elif edit == "lines" and isinstance(before[chosen], Route):
        assert not type_in(draft, chosen, only=dice.choice(["", "quarry"])).errors
    elif edit == "lines" and hasattr(before[chosen], "length"):
        errors = type_in(draft, chosen, trick=dice.choice(["", "Trip"])).errors
        assert not errors or "name is missing" in errors["trick"]
    else:
        assert not type_in(draft, chosen, notes="Noted").errors
        assert parts(draft.scenario)[chosen].notes == "Noted"
    assert comments(text) <= comments(draft.text)
