"""Nothing is lost."""

import json
from pathlib import Path
from random import Random

import pytest

from chase.play import rulings, save_index, track_rulings
from chase.play.game import Game
from chase.play.save_file import Saver, load
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.scenario.faults import BadFileError
from chase.scenario.library import find
from rules.conditions import Light
from tests.chases import random_scenario

KEPT = Path(__file__).parent / "kept"


def saved(scenario, actions=6, seed=1):
    saver = Saver(Game.begin(scenario, seed))
    for _ in range(actions):
        if saver.game.acting is not None:
            saver.game.choose(saver.game.by_style())
        saver.save()
    return saver


def facts(game):
    return [
        (e.scenario, e.chase, e.action, e.rolls, e.verdicts, e.time, e.path) for e in game.events
    ]


@pytest.mark.parametrize("seed", range(12))
def test_a_save_opens_whole(seed):
    saver = saved(random_scenario(seed, 7, 2, 2), 30, seed)
    saver.game.undo()
    track_rulings.change_light(saver.game, Light.FOG, everywhere=True)
    rulings.write(saver.game, "Ünd a line")
    saver.game.undo()
    saver.save()
    again = load(saver.path).game
    assert (facts(again), again.cursor) == (facts(saver.game), saver.game.cursor)
    assert journal(ChaseLog(again)) == journal(ChaseLog(saver.game))


def test_a_kill_at_any_byte_loses_only_the_write_under_way():
    saver = saved(find("joe"), 3)
    before, events = saver.path.read_bytes(), len(saver.game.events)
    saver.game.choose(saver.game.by_style())
    saver.save()
    after = saver.path.read_bytes()
    assert after.startswith(before)
    for size in range(len(before), len(after), 37):
        saver.path.write_bytes(after[:size])
        resumed = load(saver.path)
        assert len(resumed.game.events) in (events, events + 1)
        rulings.write(resumed.game, "on we go")
        resumed.save()
        assert load(resumed.path).game.now.text == "on we go"


def test_two_apps_on_one_save_do_not_overwrite_each_other():
    path = saved(find("joe"), 2).path
    apps = load(path), load(path)
    for turn in range(2):
        for number, saver in enumerate(apps):
            rulings.write(saver.game, f"app {number}, line {turn}")
            saver.save()
    last = {load(save.path).game.now.text for save in save_index.listed()}
    assert last == {"app 0, line 1", "app 1, line 1"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":2', b'"version":3', "a newer Chase Scene saved it"),
        (b'"keep":2', b'"keep:2', "line 4: this save is damaged"),
        (b'"node":', b'"node":9', "this save is damaged"),
        (b"chase-scene save", b"shopping list", "not a Chase Scene save"),
    ],
)
def test_a_damaged_or_newer_save_gets_a_message_and_is_left_alone(chase, old, new, message):
    path = saved(find("joe"), 3).path
    path.write_bytes(spoilt := path.read_bytes().replace(old, new))
    for command in ("resume", "replay"):
        result = chase(command, path)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr
        assert str(path) in result.stderr
    assert path.read_bytes() == spoilt


def mutated(value, dice):
    """The same JSON, with one thing somewhere in it changed."""
    if isinstance(value, dict | list) and value and dice.random() < 0.9:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mutated(value[key], dice)
        return value
    return dice.choice([None, -1, 0, 3, 10**30, "", "1/0", "\x1b[2J", [], {}, True, 1e400])


def test_a_spoilt_save_is_refused_or_plays_on():
    path, refused = saved(find("hospital"), 12).path, 0
    lines = path.read_text(encoding="utf-8").splitlines()
    for seed in range(150):
        dice, spoilt = Random(seed), list(lines)
        at = dice.randrange(1, len(lines), 2)
        spoilt[at] = json.dumps(mutated(json.loads(lines[at]), dice))
        path.write_text("\n".join(spoilt) + "\n", encoding="utf-8")
        assert len(save_index.listed()) == 1
        try:
            game = load(path).game
        except BadFileError:
            refused += 1
        else:
            assert "\x1b" not in journal(ChaseLog(game)), seed
            game.prompt()
    assert 20 < refused < 150


def test_the_kept_save_of_format_1_opens_whole_and_goes_on():
    game = load(KEPT / "format-1.chase").game
    assert "Pilar swears in two languages." in journal(ChaseLog(game))
    assert [event.ruling for event in game.events if event.ruling] == [
        "Marcus loses 1 action",
        "The light is now fog",
    ]
    assert (game.seed, len(game.events), game.seating.rolling) == (7, 19, {"Marcus"})
    assert game.underway
    game.cancel()
    game.seating = type(game.seating)()
    game.run_to_end()
    assert game.now.is_last


def test_the_kept_save_with_two_verdicts_for_one_runner_opens_and_prints(chase):
    path = KEPT / "two-verdicts-1.chase"
    events = load(path).game.events
    assert any(len(e.verdicts) > len({verdict.runner for verdict in e.verdicts}) for e in events)
    for form in (["--text"], ["--journal"], ["--json"], ["--journal", "--players"]):
        result = chase("replay", path, *form)
        assert (result.exit_code, "Ruth" in result.stdout) == (0, True)


def test_a_changed_roll_in_format_1_is_read_and_then_saved_in_format_2(tmp_path):
    (path := tmp_path / "old.chase").write_bytes((KEPT / "changed-roll-1.chase").read_bytes())
    saver = load(path)
    told = journal(ChaseLog(saver.game))
    assert all(words in told for words in ("First note.", "Second note.", "20 becomes 1"))
    assert "Perception 20" not in told
    saver.game.undo()
    assert "Perception 20" in journal(ChaseLog(saver.game))
    saver.save()
    assert (saver.path, json.loads(path.read_bytes().splitlines()[0])["version"]) == (path, 2)
    again = load(path).game
    again.redo()
    assert journal(ChaseLog(again)) == told


def test_what_was_set_aside_is_saved_and_can_be_restored():
    saver = saved(find("joe"), 500)
    whole = facts(saver.game)
    saver.game.go_to(3)
    rulings.stall(saver.game, 0, 1)
    saver.save()
    again = load(saver.path)
    for length in (len(whole), 5):
        again.game.restore(again.game.set_aside[-1])
        again.save()
        again = load(saver.path)
        assert len(again.game.events) == length
    assert whole in [facts(Game(record, 0)) for record in again.game.set_aside]
