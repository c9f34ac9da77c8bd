"""Every printed figure, worked out by the rules from the bundled sheets."""

from fractions import Fraction

import pytest
from attrs import evolve

from chase.engine.course import Course
from chase.engine.state import Dropped, Status
from chase.engine.track import Track
from chase.engine.units import feet
from chase.play.scripted_replay import replayed
from chase.scenario.files import BUNDLED
from chase.scenario.library import find
from chase.scenario.reading import parse
from rules.check import total
from rules.jump import Jump, Surface, descend
from rules.reach import sure_reach
from rules.systems import SYSTEMS

D93 = SYSTEMS["dragon93"]


def meeting(name, runner, piece, dropped=Dropped.NOTHING):
    """The sheet, the jump and the leap, as that runner meets that piece."""
    scenario = find(name)
    course = Course(Track(scenario), scenario.runners[scenario.named(runner)])
    (node,) = (node for node in course.nodes if node.name == piece)
    return course.laden(dropped), node.jump, course.leap(node.index, dropped)


def actions_of(game, runner):
    return [
        (
            event.action.kind.word,
            [(roll.check.name, roll.check.target, roll.passed) for roll in event.rolls],
            event.track[event.chase.states[runner].node].name,
            feet(event.chase.states[runner].offset),
        )
        for event in game.events
        if event.runner == runner
    ]


@pytest.mark.parametrize("name", ["joe", "jan", "calliran", "shara", "raz", "rolak"])
def test_each_example_stays_on_script_and_ends_in_an_escape(name):
    scenario = find(name)
    game = replayed(scenario)
    assert [event.text for event in game.events[1:]] == [cue.text for cue in scenario.replay]
    assert all(cue.text for cue in scenario.replay)
    assert game.chase.states[0].status is Status.ESCAPED


def test_joe_at_a_six_foot_fence():
    joe = find("joe").runners[0]
    assert sure_reach(SYSTEMS["bts"], joe, Jump()).up == 5
    assert [check.target for check in SYSTEMS["bts"].attempt(joe, Jump(wall=6)).checks] == [44]


def test_joes_escape():
    game = replayed(find("joe"))
    seen, ran34, ran78 = ("perception", 14, True), ("running", 34, True), ("running", 78, True)
    assert actions_of(game, 0) == [
        ("flat-out", [seen, ran34], "Chain-link fence", 0),
        ("jump", [("leap", 34, True), ("climbing", 60, True)], "Sidewalk", 0),
        ("flat-out", [seen, ran78], "Sidewalk", 60),
        ("flat-out", [ran78], "Sidewalk", 120),
        ("flat-out", [ran78], "Sidewalk", 180),
        ("flat-out", [("running", 78, False)], "Sidewalk", 210),
        ("get-up", [], "Sidewalk", 210),
        ("flat-out", [seen, ran34], "Overgrown yard", 30),
        ("flat-out", [ran34], "Joe's car", 0),
        *[("finish", [], "Joe's car", 0)] * 3,
    ]
    creature = actions_of(game, 1)
    acts = ["delay"] * 2 + ["careful", "run"] + ["climb"] * 2 + ["flat-out"] * 5
    assert [action[0] for action in creature] == acts
    assert creature[-1][2:] == ("Overgrown yard", 60)


@pytest.mark.parametrize(
    ("printed", "changed"),
    [
        ("rolls = { running = 12 }", "rolls = { running = 35 }"),
        ("leap = 19", "leap = 35"),
        ("level = 5", "level = 5\npressure = -10"),
        ("delay = 2", "delay = 1"),
        ('actions = 3\nlook = "car"', 'actions = 4\nlook = "car"'),
    ],
)
def test_one_die_or_one_figure_changes_joes_story(printed, changed):
    text = (BUNDLED / "joe.toml").read_text(encoding="utf-8")
    assert text.count(printed) == 1
    told, other = (replayed(parse(t, "joe")) for t in (text, text.replace(printed, changed)))
    assert [actions_of(other, n) for n in (0, 1)] != [actions_of(told, n) for n in (0, 1)]
    assert not other.events[-1].text


def test_raz():
    _, _, leap = meeting("raz", "Raz", "Crevasse")
    assert leap.attempt.chance == Fraction(65, 100)


def test_rolak():
    _, jump, leap = meeting("rolak", "Rolak", "Chasm")
    saves = (*leap.attempt.checks, leap.descent.check)
    assert jump.runup == 0
    assert [total(check.terms) for check in saves] == [115, 65, 85]
    assert leap.descent.dice == 4


@pytest.mark.parametrize(
    ("name", "adjusted", "chance"), [("The halfling", 5, 80), ("Jan", 4.5, 30)]
)
def test_the_canal(name, adjusted, chance):
    sheet, _, leap = meeting("jan", name, "Canal")
    assert total(D93.basic(sheet)) == 7
    assert (leap.attempt.jump_number, leap.attempt.chance * 100) == (adjusted, chance)
    assert not leap.attempt.estimated


def test_jan_lands_two_feet_short():
    jumps = [action for action in actions_of(replayed(find("jan")), 1) if action[0] == "jump"]
    assert jumps == [("jump", [("jump", 30, False)], "Canal", 11 - 2)]


def test_calliran():
    sheet, jump, leap = meeting("calliran", "Calliran", "Fence", Dropped.HELD)
    assert (total(D93.basic(sheet)), leap.attempt.jump_number) == (10, 9)
    assert sure_reach(D93, sheet, jump).up == jump.wall == 4.5
    assert leap.in_stride
    assert meeting("calliran", "Calliran", "Fence")[2].attempt.pull_up


def test_shara():
    sheet, jump, leap = meeting("shara", "Shara", "Cliff", Dropped.HELD)
    assert (sheet.load, total(D93.basic(sheet)), leap.attempt.jump_number) == (37, 7, 19)
    far = D93.manner(sheet, evolve(jump, width=38))
    assert (far.extension, far.covers(87), far.covers(80)) == (0, 38, 39)
    assert leap.descent.dice == 0
    assert descend(D93, sheet, jump.drop, (Surface.UNEVEN,)).dice == 4
    assert meeting("shara", "Shara", "Cliff")[2].attempt.chance == Fraction(3, 10)
