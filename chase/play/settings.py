"""The app's settings, which are kept in `settings.json` in the data folder."""

import json
from contextlib import suppress

from attrs import asdict, define, fields

from chase.play.data_folder import home
from chase.scenario.files import write_atomically

SPEEDS = (0.5, 1.0, 2.0, 4.0)


@define
class Settings:
    theme: str = "chase-dark"
    animate: bool = True
    speed: float = 1.0
    odds: bool = True
    rules: bool = True
    """Whether the log shows each sum and the rule at work."""
    metres: bool = False
    hints_seen: bool = False
    """Whether Joe's replay has been shown with the hints that teach the screen."""
    quick_foe: str = "hound"
    """This and the next three are the last answers for a chase right now."""
    quick_count: str = "2"
    quick_place: str = ""
    quick_danger: str = "risky"

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings. Any that is missing or unreadable gets its default."""
        settings = cls()
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            stored = json.loads((home() / "settings.json").read_bytes())
            for field in fields(cls):
                if type(value := stored.get(field.name)) is type(field.default):
                    setattr(settings, field.name, value)
        settings.speed = settings.speed if settings.speed in SPEEDS else 1.0
        return settings

    def save(self) -> None:
        write_atomically(home() / "settings.json", json.dumps(asdict(self), indent=2))
