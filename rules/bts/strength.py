"""What strength and stamina allow: contests, heavy loads and long runs."""

from fractions import Fraction

from rules.bts.rolls import percentage
from rules.bts.swimming import USUAL_WEIGHT, carrying_limit
from rules.check import Check, Term
from rules.figures import Number, figure
from rules.sheet import Sheet

FEET_A_POINT_OF_PE = 880
CRAWL = Fraction(1, 4)
"""The share of a stride at which a runner is too laden to jump or climb."""
SHARES: dict[Number, Number] = {
    Fraction(1, 4): 1,
    Fraction(1, 2): Fraction(3, 4),
    1: Fraction(1, 2),
    2: CRAWL,
}
"""The share of its stride that a runner keeps, by its load as a share of its carrying limit."""


def might(sheet: Sheet) -> int:
    """P.S. as it counts in a contest: double if it is supernatural."""
    return sheet.physical_strength * (2 if sheet.supernatural else 1)


def contest(sheet: Sheet, against: Number, help_given: Number = 0) -> Check:
    """A contest of strength: 50%, and 5 for each point of P.S. above or below the other's."""
    own = might(sheet)
    difference = Term(5 * (own - against), f"for P.S. {own} against {figure(against)}")
    helped = Term(5 * help_given, f"for {figure(help_given)} P.S. of help")
    return percentage("strength", sheet, Term(50, "to start"), difference, helped)


def stride_share(sheet: Sheet, pounds: Number) -> Number:
    """How much of its stride a runner keeps under a load. At 0 it cannot move."""
    return next(
        (share for most, share in SHARES.items() if pounds <= most * carrying_limit(sheet)), 0
    )


def weight_of(friend: Sheet) -> Fraction:
    """The pounds that it adds to its carrier's load."""
    return (friend.weight or USUAL_WEIGHT) + (friend.load or 0)


def slowing_gear(sheet: Sheet) -> Number:
    """The pounds of its gear that count against its stride. A `move` has allowed for them."""
    return (sheet.load or 0) if sheet.spd is not None and sheet.move is None else 0


def laden_share(sheet: Sheet, burden: Number = 0) -> Number:
    """`stride_share` for its gear and a burden."""
    pounds = slowing_gear(sheet) + burden
    return stride_share(sheet, pounds) if pounds else 1
