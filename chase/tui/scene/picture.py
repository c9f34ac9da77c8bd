"""One frame, painted from the back to the front."""

from typing import NamedTuple

from textual.strip import Strip

from chase.tui.scene import (
    backdrop,
    captions,
    figures,
    ground,
    light_and_weather,
    names,
    obstacles,
    shots,
)
from chase.tui.scene.actors import Moment
from chase.tui.scene.camera import Camera
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.strips import Colours, strips


class Picture(NamedTuple):
    """A finished frame: its lines, and where each figure is in them."""

    moment: Moment
    camera: Camera
    figures: dict[int, figures.Box]
    """Where each runner in the picture was drawn."""
    lines: list[Strip]


def painted(moment: Moment, camera: Camera, colours: Colours = Colours.ALL) -> Picture:
    stage = Stage(moment, camera)
    backdrop.paint(stage)
    light_and_weather.lamps(stage)
    ground.paint(stage)
    obstacles.paint(stage)
    backdrop.stars(stage)
    light_and_weather.weather(stage)
    light_and_weather.flashlights(stage)
    light_and_weather.mist(stage)
    boxes = figures.paint(stage)
    shots.paint(stage, boxes)
    board = names.place(stage, boxes)
    captions.place(stage, board)
    board.write(stage.canvas)
    return Picture(moment, camera, boxes, strips(stage.canvas, colours))
