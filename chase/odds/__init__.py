"""The styles, and the exact and sampled odds."""
