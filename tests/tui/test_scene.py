import asyncio
from itertools import pairwise
from random import Random

import pytest
from attrs import evolve
from rich.cells import cell_len
from textual.app import App

from chase.controller import Controller
from chase.engine.state import Status
from chase.engine.units import FOOT
from chase.play import rulings
from chase.play.game import Game
from chase.play.gaps import gap
from chase.play.record import Event
from chase.play.redaction import motion, track_view
from chase.play.scripted_replay import replayed
from chase.play.visibility import gm_sight
from chase.report.track_map import TrackMap
from chase.scenario.library import bundled, find
from chase.scenario.looks import Build, Figure, Goal, Look
from chase.scenario.model import Runner, Side
from chase.tui.scene.actors import CROWD, still
from chase.tui.scene.camera import framing
from chase.tui.scene.motion import Film
from chase.tui.scene.picture import painted
from chase.tui.scene.portrait import portrait
from chase.tui.scene.poses import Gait
from chase.tui.scene.strips import Colours
from chase.tui.scene.view import Scene
from rules.conditions import Light, Terrain, Weather
from tests.chases import game, random_scenario
from tests.engine.tables import choice, do, take
from tests.party_play import REVOLVER, SLEEP, party_chases

SIZES = [(50, 7), (80, 9), (120, 22), (200, 38)]
BLOCKS = set("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
FORK = {
    "kind": "fork",
    "route": [
        {"name": "High road", "track": [{"name": "Ridge", "length": 200}]},
        {"name": "Low road", "track": [{"name": "Marsh", "length": 200}]},
    ],
}


def drawn(sight, size=(80, 9), focus=0, colours=Colours.ALL, **keys):
    moment = still(track_view(sight), focus, **keys)
    return painted(moment, framing(moment, *size), colours)


def text(picture):
    return "\n".join(line.text for line in picture.lines)


def pixels(picture):
    return tuple(tuple(line) for line in picture.lines)


def film(before, event):
    return Film(motion(gm_sight(before), event, gm_sight(event)), track_view(gm_sight(event)), None)


def moved(sight, runner, **changes):
    state = sight.chase.states[runner].placed(**changes)._replace(status=Status.RUNNING)
    return evolve(sight, chase=sight.chase.with_state(runner, state))


def played(seed):
    chase = Game.begin(random_scenario(seed, 8, 1 + seed % 2, 1 + seed % 3), seed)
    chase.run_to_end()
    return chase.events


def assert_true_to_the_engine(picture):
    """Each figure is where the lengths of the nodes before it put it, but for elbow room."""
    view, camera = picture.moment.view, picture.camera
    way = [stretch.node.index for stretch in picture.moment.way.stretches]
    assert all(b in view.nodes[a].next for a, b in pairwise(way))
    assert picture.moment.focus in picture.figures
    for runner, box in picture.figures.items():
        state = view.runners[runner].state
        behind = sum(view.nodes[node].length for node in way[: way.index(state.node)])
        column = camera.width // 2 + ((behind + state.offset) / FOOT - camera.x) * camera.zoom
        others = (it.lead for n, it in view.runners.items() if n != runner)
        alone = all(abs(lead - view.runners[runner].lead) > 30 * FOOT for lead in others)
        assert abs(box.column - column) <= (2.4 + CROWD * (not alone)) * camera.scale + 1


class Host(App):
    finished = 0

    def compose(self):
        yield Scene()

    def on_scene_finished(self):
        self.finished += 1


@pytest.fixture(scope="module")
def joe():
    return replayed(find("joe")).events


def play(scene, events, number, seconds):
    before, after = map(gm_sight, events[number - 1 : number + 1])
    scene.play(motion(before, events[number], after), track_view(after), seconds)


@pytest.mark.parametrize("seed", range(24))
def test_what_is_drawn_is_what_the_engine_holds(seed):
    events, dice = played(seed), Random(seed)
    for event in dice.sample(events, min(5, len(events))):
        picture = drawn(gm_sight(event), dice.choice(SIZES), event.runner)
        assert_true_to_the_engine(picture)
        box = picture.figures[picture.moment.focus]
        if not picture.moment.actors[picture.moment.focus].aboard:
            rows = picture.lines[max(0, box.top) : box.bottom]
            assert BLOCKS & set("".join(row.crop(max(0, box.left), box.right).text for row in rows))


@pytest.mark.parametrize("seed", range(40))
def test_every_action_is_one_unbroken_move_from_state_to_state(seed):
    events = played(seed)
    for before, event in pairwise(events):
        reel = film(before, event)
        ends = [reel.first.actors.get(event.runner), reel.last.actors.get(event.runner)]
        if reel.moves and all(ends):
            points = [ends[0].at, *(move.end for move in reel.moves)]
            assert [move.start for move in reel.moves] == points[:-1]
            assert points[-1][:2] == ends[1].at[:2]
            assert all(a.x <= b.x + 1e-6 for a, b in pairwise(points))
        elif all(ends):
            assert ends[0].at[:2] == ends[1].at[:2]


@pytest.mark.parametrize("seed", range(12))
def test_any_frame_fills_any_size_exactly(seed):
    events, dice = played(seed), Random(seed)
    for width, rows in [(1, 1), (2, 9), (80, 1), (9, 3), (20, 5), *SIZES[:3]]:
        number = dice.randrange(1, len(events))
        frame = film(events[number - 1], events[number]).frame(dice.random(), 7, width, rows)
        picture = painted(*frame, dice.choice(list(Colours)))
        assert [cell_len(line.text) for line in picture.lines] == [width] * rows


@pytest.mark.parametrize("name", bundled())
def test_the_camera_keeps_the_acting_runner_in_view(name):
    events = replayed(find(name)).events
    for before, event in pairwise(events):
        reel = film(before, event)
        for share in (0, 0.25, 0.5) if reel.moves else ():
            moment, camera = reel.frame(share, 0, 80, 9)
            column, line = camera.pixel(moment.actors[event.runner].at)
            assert 0 <= column < 80 and 0 < line <= 18


def test_joe_goes_over_the_fences_and_not_through_them(joe):
    for number, height in ((3, 10), (15, 4)):
        moves = film(joe[number - 1], joe[number]).moves
        assert height <= max(move.end.y for move in moves) < height + 2


def test_a_fall_is_a_stumble_and_a_sprawl(joe):
    gaits = [move.gait for move in film(joe[10], joe[11]).moves]
    assert gaits[:3] == [Gait.RUN, Gait.STUMBLE, Gait.SPRAWL]


@pytest.mark.parametrize("starts", [[99] * 6 + [100] * 6, range(0, 1200, 100), [0] * 6 + [900] * 6])
def test_twelve_runners_are_all_named_in_a_small_terminal(starts):
    names = ["Ann", "山田太郎", "Bo 🐺", "[red]x", "Eve", "[/]", *(f"Thug {n}" for n in range(6))]
    sheets = [{"name": n, "start": s} for n, s in zip(names, reversed(starts), strict=True)]
    picture = drawn(gm_sight(game([{"length": 2000}], sheets[:6], sheets[6:]).now))
    assert [name for name in names if name not in text(picture)] == []
    assert {cell_len(line.text) for line in picture.lines} == {80}


def test_no_token_means_two_runners_and_no_title_stands_for_a_name():
    party = ["Dr. Okafor", "Olga", "Wren the burglar", "Ann Lee", "Ann Wu", "山田", "太郎"]
    foes = [{"name": "Ghoul", "count": 3}, {"name": "The gargoyle"}, {"name": "Ogre"}]
    chase = game([{"length": 200}], [{"name": name, "start": 50} for name in party], foes)
    worn = [runner.badge for runner in track_view(gm_sight(chase.now)).runners.values()]
    assert " ".join(it.token for it in worn) == "O Ol W A An X Xa g1 g2 g3 ga og"
    assert [it.short_name for it in worn[:4]] == ["Okafor", "Olga", "Wren", "Ann Lee"]
    assert len({it.colour for it in worn}) == 10


def test_a_runner_out_of_frame_is_marked_with_its_distance():
    sight = gm_sight(game([{"length": 2000}], {"start": 900}, {"start": 0}).now)
    assert "◀ t Thing 900 ft" in text(drawn(sight))
    assert "Joe 900 ft ▶" in text(drawn(sight, focus=1))


def test_a_runner_on_another_route_is_a_marker_and_no_figure():
    sight = gm_sight(game([FORK]).now)
    picture = drawn(moved(moved(sight, 0, node=1, offset=FOOT), 1, node=2, offset=FOOT))
    assert "↱ t Thing (Marsh)" in text(picture)
    assert set(picture.figures) == {0}


def test_the_way_ahead_is_the_route_being_considered():
    sight = gm_sight(game([FORK]).now)
    assert "Ridge" in text(drawn(sight))
    assert "Marsh" in text(drawn(sight, route=(2,)))
    assert "[Marsh]" in text(drawn(sight, piece=2))


def test_what_is_not_in_sight_changes_nothing():
    def picture(track, pursuer, **keys):
        sight = gm_sight(game([{"length": 40}, *track], {"start": 30}, pursuer, **keys).now)
        return pixels(drawn(evolve(sight, runners=(0,), nodes=frozenset({0}), gm=False), (120, 22)))

    secrets = [
        {"kind": "gap", "name": "Secret", "width": 9, "drop": 20, "light": "night"},
        {"kind": "barrier", "height": 30},
        {"length": 5, "look": "woods", "weather": "flooded"},
    ]
    plain = picture([{"length": 500}], {"start": 20})
    assert picture(secrets, {"name": "Secret", "start": 5}, finish={"look": "boat"}) == plain


def ground(key, values):
    return [([{"length": 60, key: value.value}], {}, {}) for value in values]


KINDS = {
    "look": ground("look", Look),
    "terrain": ground("terrain", Terrain),
    "light": ground("light", Light),
    "weather": ground("weather", Weather),
    "build": [
        ([{"length": 30}, {"kind": "barrier", "height": 6, "look": b.value}], {}, {}) for b in Build
    ],
    "figure": [([{"length": 60}], {"look": figure.value}, {}) for figure in Figure],
    "goal": [([{"length": 30}], {}, {"finish": {"look": goal.value}}) for goal in Goal],
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_looks_different_and_most_in_characters_alone(kind):
    sights = [
        gm_sight(game(track, {"start": 20} | quarry, **keys).now)
        for track, quarry, keys in KINDS[kind]
    ]
    seen = pixels if kind in ("look", "light") else text
    assert len({seen(drawn(sight, colours=Colours.NONE)) for sight in sights}) == len(sights)


@pytest.mark.parametrize("size", [(1, 1), (12, 5), (26, 11)])
def test_a_portrait_fills_its_size_and_each_look_has_its_own(size):
    drawings = [portrait(Runner(name="It", look=look), *size).plain for look in Figure]
    assert all([len(line) for line in it.split("\n")] == [size[0]] * size[1] for it in drawings)
    assert len(set(drawings)) == len(Figure) or size == (1, 1)


def test_a_halfling_who_pursues_is_a_small_person():
    chase = game([{"length": 200}], {"start": 30}, {"race": "halfling"})
    picture = drawn(gm_sight(chase.now), (120, 22))
    assert picture.moment.view.runners[1].figure is Figure.PERSON
    assert picture.figures[1].top > picture.figures[0].top


def test_a_door_is_drawn_open_once_it_is():
    sight = gm_sight(game([{"length": 30}, {"kind": "door"}, {"length": 30}], {"start": 20}).now)
    opened = evolve(sight, chase=sight.chase._replace(marks=frozenset({1})))
    assert text(drawn(sight, colours=Colours.NONE)) != text(drawn(opened, colours=Colours.NONE))


def test_a_runner_still_to_come_is_only_announced(joe):
    picture = drawn(gm_sight(joe[0]))
    assert joe[0].chase.states[1].status is Status.OFFSTAGE
    assert "The creature is coming" in text(picture) and set(picture.figures) == {0}


@pytest.mark.painted
async def test_each_play_finishes_exactly_once(joe):
    app = Host()
    async with app.run_test(size=(80, 9)) as pilot:
        scene = app.query_one(Scene)
        play(scene, joe, 1, 0)
        assert not scene.playing and not scene.finish()
        play(scene, joe, 2, 60)
        assert scene.playing and scene.finish() and not scene.playing
        play(scene, joe, 3, 0.1)
        while scene.playing:
            await asyncio.sleep(0.02)
        await pilot.pause()
        assert app.finished == 3
        assert pixels(scene.picture) == pixels(drawn(gm_sight(joe[3])))


@pytest.mark.painted
async def test_showing_a_still_cancels_without_finishing(joe):
    app = Host()
    async with app.run_test(size=(80, 9)) as pilot:
        scene = app.query_one(Scene)
        play(scene, joe, 1, 0.05)
        scene.show(track_view(gm_sight(joe[0])))
        await pilot.pause(0.15)
        assert (app.finished, scene.playing) == (0, False)


@pytest.mark.painted
async def test_rulings_and_unseen_runners_are_cut_to(joe):
    app = Host()
    async with app.run_test(size=(80, 9)) as pilot:
        scene = app.query_one(Scene)
        ruling = Event(track=joe[6].track, chase=joe[6].chase, ruling="Moved")
        scene.play(
            motion(gm_sight(joe[5]), ruling, gm_sight(ruling)), track_view(gm_sight(ruling)), 60
        )
        assert not scene.playing
        before, after = (evolve(gm_sight(event), runners=(0,)) for event in joe[5:7])
        scene.play(motion(before, joe[6], after), track_view(after), 60)
        await pilot.pause()
        assert (app.finished, scene.playing) == (2, False)
        assert "creature" not in text(scene.picture)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.painted
async def test_a_resize_in_mid_move_loses_nothing(seed):
    app, events = Host(), played(seed)
    async with app.run_test(size=(80, 9)) as pilot:
        scene = app.query_one(Scene)
        play(scene, events, 1, 60)
        for size in ((1, 1), SIZES[seed]):
            await pilot.resize_terminal(*size)
            assert scene.playing and scene.picture.camera[:2] == size
        assert events[1].runner in scene.picture.figures
        scene.finish()
        assert_true_to_the_engine(scene.picture)


def test_two_fences_in_a_row_are_hurdled_without_going_back():
    fence = {"kind": "barrier", "height": 3, "runup": 30}
    chase = game([{"length": 20}, fence, {"length": 2}, fence, {"length": 90}])
    chase.choose(chase.by_style())
    moves = film(*chase.events).moves
    assert [move.end.x for move in moves if move.end.y > 3] == [20, 22]
    assert all(move.start.x <= move.end.x for move in moves)


@pytest.mark.parametrize("seed", range(6))
def test_what_either_side_sees_can_be_drawn_and_animated(seed):
    chase, dice = Game.begin(random_scenario(seed, 8, 2, 2), seed), Random(seed)
    controller = Controller(chase, saved=False)
    while chase.acting is not None and chase.cursor < 25:
        if dice.random() < 0.15:
            places = [node.index for node in chase.now.track.nodes if node.length]
            rulings.move_to(chase, chase.acting, dice.choice(places))
        else:
            chase.choose(chase.by_style())
        view = controller.view_for(dice.choice(list(Side)))
        moment = still(view.track, view.focus)
        assert set(painted(moment, framing(moment, 50, 7), Colours.ALL).figures) <= set(
            view.track.runners
        )
        assert {node for _, node in TrackMap(view.track.nodes, 78, 3).cells.values()} <= set(
            view.track.nodes
        )
        if view.motion:
            frame = Film(view.motion, view.track, None).frame(dice.random(), 0, 50, 7)
            assert len(painted(*frame, Colours.ALL).lines) == 7


def test_all_that_a_party_does_is_animated_without_a_break():
    for chase in party_chases():
        dice = Random(chase.seed)
        for before, event in pairwise(chase.events):
            reel = film(before, event)
            assert all(a.end == b.start for a, b in pairwise(reel.moves))
            if reel.moves and event.runner in reel.last.actors:
                assert reel.moves[-1].end[:2] == reel.last.actors[event.runner].at[:2]
            frame = reel.frame(dice.random(), 3, 50, 7)
            if event.action.target is not None or event.action.kind.backward:
                assert {cell_len(line.text) for line in painted(*frame).lines} == {50}


def last_film(chase):
    return film(*chase.events[-2:])


def test_a_runner_who_goes_back_faces_that_way_and_crosses_over_the_fence():
    track = [{"length": 20}, {"kind": "barrier", "height": 3}, {"length": 90}]
    chase = game(track, {"start": 40})
    take(chase, "go-back")
    moves = last_film(chase).moves
    assert all(move.facing == -1 and move.end.x <= move.start.x for move in moves)
    assert max(move.end.y for move in moves) > 3
    assert last_film(chase).last.actors[0].facing == -1


def test_a_shot_flashes_toward_its_target_who_flinches():
    chase = game([{"length": 200}], {"start": 40, "power": [REVOLVER]}, {"spd": 20})
    take(chase, "power", attack=20)
    picture = painted(*last_film(chase).frame(0.3, 0, 80, 9))
    (flash,) = (line.text.index("✸") for line in picture.lines if "✸" in line.text)
    assert picture.figures[1].column < flash < picture.figures[0].column
    assert last_film(chase).frame(0.8, 0, 80, 9)[0].actors[1].gait is Gait.RECOIL


def test_a_spell_on_all_foes_goes_to_each():
    chase = game([{"length": 200}], {"start": 40, "power": [SLEEP]}, {"count": 2})
    take(chase, "power")
    moment, camera = last_film(chase).frame(0.4, 0, 80, 9)
    assert len(moment.shot.ends) == 2 and "✦" in text(painted(moment, camera))


def test_a_flyer_is_overhead_and_a_carried_friend_is_on_a_back():
    quarry = [{"start": 20}, {"name": "Tim", "weight": 60, "carried_by": "Joe", "start": 20}]
    boxes = drawn(gm_sight(game([{"length": 200}], quarry, {"fly": 30}).now)).figures
    assert boxes[2].bottom <= boxes[0].top + 1
    assert boxes[1].bottom < boxes[0].bottom and abs(boxes[1].column - boxes[0].column) <= 2


def test_a_door_holder_leans_on_the_door():
    chase = game([{"length": 30}, {"kind": "door"}, {"length": 90}], {"start": 35})
    take(chase, "hold-door")
    holder = last_film(chase).last.actors[0]
    assert (holder.at.x, holder.gait, holder.facing) == (30, Gait.BRACE, -1)


def test_horror_freezes_a_runner_on_screen():
    chase = game([{"length": 200}], {"start": 30}, {"horror_factor": 14})
    chase.choose(chase.by_style(), dealer=lambda check: 1)
    assert "J[Joe] · frozen" in text(drawn(gm_sight(chase.now)))


def test_a_mob_has_one_label_until_it_splits_up():
    sight = gm_sight(game([{"length": 2000}], {"start": 40}, {"name": "Rat", "count": 11}).now)
    assert text(drawn(sight)).count("Rat") == 1 and "r×11 Rat" in text(drawn(sight))
    parted = text(drawn(moved(sight, 3, offset=900 * FOOT)))
    assert "r×10 Rat" in parted and "r3 Rat 3, 860 ft ▶" in parted


def test_a_jump_that_catches_an_edge_hangs_below_it_and_then_pulls_up():
    track = [{"length": 30}, {"kind": "barrier", "height": 7}, {"length": 90}]
    chase = game(track, {"start": 30}, jumps="dragon93")
    while not chase.chase.states[0].position.climbed:
        chase.choose(choice(chase, "jump"))
    hanging = last_film(chase).last.actors[0]
    assert hanging.gait is Gait.CLIMB and 0 < hanging.at.y < 3
    do(chase, "climb")
    assert max(move.end.y for move in last_film(chase).moves) == 7


def on_screen(chase, size=(80, 9)):
    view = Controller(chase, saved=False).view_for(None)
    moment = still(view.track, view.focus)
    return view, painted(moment, framing(moment, *size))


@pytest.mark.parametrize("asked", [{"pause_at_contact": True}, {"rolling": frozenset({"Joe"})}])
def test_a_pursuer_who_reaches_someone_is_drawn_there_until_the_chase_ends(asked):
    chase = game([{"length": 500}], {"start": 50, "spd": 1, "dodge": 1}, {"spd": 30})
    chase.seating = evolve(chase.seating, **asked)
    while not chase.underway:
        chase.choose(chase.by_style())
    view, picture = on_screen(chase)
    assert picture.moment.actors[0].at.x == picture.moment.actors[1].at.x
    assert view.gap == "gap 0 ft"
    chase.rule(None) if chase.seating.pause_at_contact else chase.roll(100)
    view, last = on_screen(chase)
    assert not Film(view.motion, view.track, picture.moment).moves
    assert "Joe is caught" in last.lines[0].text and last.moment.actors[1].gait is Gait.GRAB


def test_the_scene_gives_the_same_gap_as_the_status_line_across_a_fork():
    routes = [{"name": n, "track": [{"length": far}]} for n, far in (("Long", 900), ("Short", 300))]
    chase = game([{"length": 20}, {"kind": "fork", "route": routes}, {"length": 500}], {"start": 9})
    sight = moved(moved(gm_sight(chase.now), 0, node=4, offset=0), 1, node=0, offset=0)
    sight = evolve(sight, chase=sight.chase._replace(trails=(frozenset({2}), frozenset())))
    picture = drawn(sight)
    assert picture.moment.centre.x == 920
    assert gap(sight).lead == 320 * FOOT and "Thing 320 ft" in text(picture)


def test_the_scene_marks_how_far_the_foe_could_get():
    view, picture = on_screen(game([{"length": 500}], {"start": 80}, {"spd": 15}))
    (end,) = view.track.foe_reach
    assert picture.lines[-1].text.index("»") == picture.camera.column(end.offset / FOOT)


def test_a_swimmer_is_in_the_water_and_whoever_has_crossed_it_is_not():
    river = [{"length": 30}, {"kind": "water", "length": 100}]
    sight = gm_sight(game(river, {"start": 70, "skills": {"swimming": 60}}).now)
    picture = drawn(sight, (120, 22))
    assert picture.figures[0].top < picture.camera.line(0) / 2 < picture.figures[0].bottom
    landed = drawn(moved(sight, 0, node=2, offset=0)).moment
    assert not landed.way.afloat(landed.actors[0].at)


def test_a_trick_does_not_name_a_place_and_a_fire_escape_has_no_ceiling():
    steps = {
        "name": "Steps",
        "length": 60,
        "look": "stairs",
        "trick": {"name": "Kick it", "actions": 1},
    }
    for indoors in (False, True):
        sight = gm_sight(game([{"length": 30}, steps | {"indoors": indoors}], {"start": 25}).now)
        assert "Kick" not in text(picture := drawn(sight)) and sight.place_name(1) == "Steps"
        assert picture.moment.way[2].indoors is indoors


def test_runners_a_few_feet_apart_do_not_hide_each_other_in_a_wide_view():
    quarry = [{"start": 160}, {"name": "Tim", "start": 163}]
    boxes = drawn(gm_sight(game([{"length": 500}], quarry, {"start": 9}).now)).figures
    assert len(boxes) == 3 and boxes[1].column - boxes[0].column >= 3
