"""The scenario and character files: their model, and reading, validating and writing them."""
