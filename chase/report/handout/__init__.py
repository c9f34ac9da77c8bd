"""The page that runs a chase with no computer."""
