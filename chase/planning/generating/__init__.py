"""Chases made up from a theme, and tuned to the odds that are asked for."""
