"""One character for each runner: capitals for the quarry, small letters for pursuers."""

from string import ascii_uppercase

from chase.play.visibility import Sight
from chase.scenario.model import Side


def badges(sight: Sight) -> dict[int, str]:
    """A runner that the viewer does not know of takes no letter, which would give it away."""
    given: dict[int, str] = {}
    for runner in sorted(sight.known):
        sheet = sight.track.scenario.runners[runner]
        words = [word for word in sheet.name.upper().split() if word not in ("THE", "A", "AN")]
        letters = [word[0] for word in words] + list("".join(words) + ascii_uppercase)
        cased = (
            c if sheet.side is Side.QUARRY else c.lower() for c in letters if c in ascii_uppercase
        )
        given[runner] = next((c for c in cased if c not in given.values()), "@")
    return given
