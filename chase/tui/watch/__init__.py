"""The players' own screen in a terminal, and the GM's side of sharing a chase."""
