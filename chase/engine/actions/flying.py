"""Flying over open ground, obstacles and water."""

from chase.engine.action import ActionKind, Choice, Result
from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind
from chase.engine.roll_tree import leaves
from chase.engine.state import ChangedPieces, RunnerState
from chase.engine.ways import ways

FLY = ActionKind(
    name="fly",
    label="Fly",
    rule="A flyer needs no rolls, and passes over obstacles and water. It cannot fly indoors or"
    " through dense terrain. Doors and tricks still stop it.",
    pose="fly",
    travels=True,
    flies=True,
)


def with_flights(
    course: Course, state: RunnerState, marks: ChangedPieces, on_foot: tuple[Choice, ...]
) -> tuple[Choice, ...]:
    """A flyer's choices: its flights, and those on foot that no flight does better."""
    track, flights = course.track, dict[tuple[int, ...], Choice]()
    for way in ways(course, state, marks, flying=True):
        if way.length > 0 or any(leg.node.kind in OBSTACLES for leg in way.legs[:-1]):
            (last, at), path = way.legs[-1], way.path()
            offset = max(0, way.length - at) if last.kind in (Kind.GROUND, Kind.WATER) else 0
            landed, routes = Result(state.at(last.index, offset), path), track.routes_in(path)
            flights[routes] = Choice(FLY, landed, path, state.node, max(0, way.length), routes)

    def furthest(choice: Choice) -> int:
        return max(track.line(result.state) for _, result in leaves(choice.tree))

    def outflown(choice: Choice) -> bool:
        same_way = (f for routes, f in flights.items() if set(choice.routes) <= set(routes))
        onward = choice.kind.word not in ("hide", "trick", "finish")
        return onward and any(furthest(flight) >= furthest(choice) for flight in same_way)

    return (*flights.values(), *(choice for choice in on_foot if not outflown(choice)))
