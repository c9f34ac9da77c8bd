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


@frozen
class Conditions:
    """The terrain, weather and light at one piece, and its own percentage modifier to rolls."""

    terrain: Terrain = Terrain.CLEAR
    weather: Weather = Weather.DRY
    light: Light = Light.DAY
    modifier: int = 0
