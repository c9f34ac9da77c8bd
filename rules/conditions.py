"""The state of the ground: terrain, weather and light."""

from enum import StrEnum

from attrs import frozen


class Terrain(StrEnum):
    CLEAR = "clear"
    OBSTRUCTED = "obstructed"
    DENSE = "dense"


class Weather(StrEnum):
    DRY = "dry"
    LIGHT_RAIN = "light-rain"
    SLICK = "slick"
    HEAVY_RAIN = "heavy-rain"
    SPRINKLERS = "sprinklers"
    FLOODED = "flooded"

    @property
    def words(self) -> str:
        return self.replace("-", " ")

    @property
    def cause(self) -> str:
        """The weather as the reason for a penalty: `light rain`, or `slick ground`."""
        return f"{self} ground" if self in (Weather.SLICK, Weather.FLOODED) else self.words


class Light(StrEnum):
    DAY = "day"
    DUSK = "dusk"
    DAWN = "dawn"
    FOG = "fog"
    NIGHT = "night"
    BLACK = "black"

    @property
    def words(self) -> str:
        return "pitch black" if self is Light.BLACK else str(self)

    @property
    def when(self) -> str:
        """The light inside a sentence: `at night`, or `in fog`."""
        inside = {Light.DAY: "daylight", Light.FOG: "fog", Light.BLACK: "pitch darkness"}
        return f"in {inside[self]}" if self in inside else f"at {self}"


@frozen
class Conditions:
    """The terrain, weather and light at one piece, and its own percentage modifier to rolls."""

    terrain: Terrain = Terrain.CLEAR
    weather: Weather = Weather.DRY
    light: Light = Light.DAY
    modifier: int = 0
