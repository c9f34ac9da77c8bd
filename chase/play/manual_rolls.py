"""What a person says that real dice showed."""

from chase.scenario.quantities import ValidationError
from rules.check import Check


def called_face(check: Check, typed: str) -> tuple[int, bool]:
    """The face, and whether only `pass` or `fail` was called."""
    word, faces = typed.strip().lower().removesuffix("%"), check.dice.faces
    if check.target is not None and word in ("p", "pass", "passed", "f", "fail", "failed"):
        fitting = [face for face in faces if check.passes(face) == word.startswith("p")]
        if fitting:
            # The worst failure: where a miss has degrees, a bare "fail" claims none of them.
            return fitting[-1], True
    if word == "00" and check.dice.sides == 100:
        return 100, False
    if word.isascii() and word.isdigit() and len(word) < 6 and int(word) in faces:
        return int(word), False
    calls = "" if check.target is None else ", pass or fail"
    raise ValidationError(f"Type {faces[0]} to {faces[-1]}{calls}.")
