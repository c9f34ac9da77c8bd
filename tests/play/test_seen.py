"""What a solo player has seen least comes first, and a night's light only darkens."""

import shutil
from pathlib import Path

import pytest
from attrs import evolve

from chase.planning.generating.seen import MOST_KEPT, Seen
from chase.planning.generating.themes import themes
from chase.play.data_folder import home
from chase.play.save_file import Saver, load
from chase.play.solo import night_files, seen_file
from chase.play.solo.heroes import rolled_up
from chase.play.solo.night import (
    Difficulty,
    Passage,
    nightfall,
    passages,
    reckon,
    take,
)
from chase.play.solo.night_chases import LIGHTS, set_off
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.report.phrase_book import phrases
from chase.scenario.model import Ground, Side, all_pieces
from rules.conditions import Light
from tests.benchmarks.solo_nights import draw


def new_night():
    options = {"undo": False, "real_dice": False, "seen": seen_file.load()}
    return nightfall("n", 3, rolled_up(3), Difficulty.NORMAL, **options)


def drawn(night):
    return draw(night, len(night.results), themes(), quick=True)


def played(night):
    """The night's chase, played out; the lines read in it; and the night after it."""
    game = set_off(night, drawn(night))
    game.run_to_end()
    lines = set(ChaseLog(game, Side.QUARRY).lines_read())
    return game, lines, reckon(seen_file.remember(night, game, lines), game)


def grounds(game):
    return {piece.name for piece in all_pieces(game.scenario.track) if isinstance(piece, Ground)}


def test_the_same_night_played_again_has_new_pieces_and_lines_and_its_save_reads_the_same():
    first, old_lines, _ = played(take(new_night(), Passage("fair")))
    second, lines, _ = played(take(new_night(), Passage("fair")))
    assert not grounds(first) & grounds(second)
    routine = {line for some in phrases()["routine"].values() for line in some}
    assert len(lines) > 15 and len(lines & old_lines - routine) <= 1
    (saver := Saver(second)).save()
    assert journal(ChaseLog(load(saver.path).game)) == journal(ChaseLog(second))


def test_the_theme_seen_least_is_offered_first():
    known = list(themes())
    for rare in known:
        night = evolve(new_night(), seen=Seen().plus(known * 2).plus(set(known) - {rare}))
        assert passages(night, known)[0].theme == rare


def test_a_resumed_night_builds_the_same_chase_whatever_was_played_meanwhile():
    _, _, night = played(take(new_night(), Passage("tomb")))
    night_files.keep(night := take(night, Passage("tomb")))
    game, _, _ = played(night)
    [resumed] = night_files.shelf().nights
    assert seen_file.load() != resumed.seen
    assert set_off(resumed, drawn(resumed)).scenario == game.scenario


def test_a_night_of_the_first_release_can_be_finished():
    (folder := home() / "nights").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "kept" / "night-1.json", folder)
    [night] = night_files.shelf().nights
    while not night.over:
        way = night.passage or (night := take(night, passages(night, list(themes()))[0])).passage
        hour = len(night.results)
        game, _, night = played(night)
        assert game.scenario.light in LIGHTS[hour] and seen_file.load().times(way.theme)
    night_files.keep(night)
    assert night_files.shelf().nights == (evolve(night, seen=Seen()),)


def test_in_any_theme_a_night_only_darkens_until_dawn():
    order = [Light.DUSK, Light.FOG, Light.NIGHT, Light.DAWN]
    sunny = evolve(themes()["woods"], light=(Light.DAY,))
    hours = [
        {
            order.index(it)
            for theme in (sunny, *themes().values())
            for it in theme.lit_by(lights).light
        }
        for lights in LIGHTS
    ]
    assert all(max(hours[n]) <= min(hours[n + 1]) for n in range(len(hours) - 1))


def test_the_record_is_bounded_and_forgets_the_oldest_first():
    seen = Seen().plus(["old", "kept", *map(str, range(MOST_KEPT - 2)), "kept", "new"])
    assert len(seen.counts) == MOST_KEPT
    assert [seen.times(words) for words in ("old", "kept", "new")] == [0, 2, 1]


@pytest.mark.parametrize("text", ["", "{", "[1]", '{"a": "b"}', '{"a": null}', '{"a": 1e999}'])
def test_a_damaged_record_counts_as_empty(text):
    home().mkdir(parents=True, exist_ok=True)
    (home() / "seen.json").write_text(text, encoding="utf-8")
    assert seen_file.load() == Seen()
