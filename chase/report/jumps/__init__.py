"""One jump in every system, for `chase jump` and the calculator."""
