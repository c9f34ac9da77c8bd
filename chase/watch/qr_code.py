"""An address as a QR code in text."""

import segno
from rich.text import Text

_CELLS = "█▄▀ "
"""The light parts are drawn, so that the code also scans on a dark screen with no colour."""


def qr_code(address: str) -> Text:
    """The code with its margin, in black and white whatever the theme, two modules to a cell."""
    rows = list(segno.make_qr(address, error="L").matrix_iter(border=2))
    rows.append((0,) * len(rows))
    lines = (
        "".join(_CELLS[upper + 2 * lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
    return Text("\n", no_wrap=True).join(Text(line, "#ffffff on #000000") for line in lines)
