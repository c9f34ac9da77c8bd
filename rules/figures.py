"""Numbers written the way a rule book prints them."""

from fractions import Fraction

Number = int | Fraction

HALF = Fraction(1, 2)
_PARTS = {Fraction(1, 4): "¼", HALF: "½", Fraction(3, 4): "¾"}


def figure(value: Number) -> str:
    """A number as text: with ¼, ½ or ¾ where that is exact, and otherwise to one decimal."""
    whole, part = divmod(abs(Fraction(value)), 1)
    if not part:
        text = f"{whole:,}"
    elif part in _PARTS:
        text = f"{whole:,}{_PARTS[part]}".removeprefix("0")
    else:
        text = f"{abs(float(value)):,.1f}".removesuffix(".0")
    return f"−{text}" if value < 0 else text


def signed(value: Number) -> str:
    """A number as text, with its plus or minus sign."""
    return figure(value) if value < 0 else f"+{figure(value)}"
