"""Where the user's saves and settings are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """`CHASE_HOME` if it is set, and otherwise the system's folder for user data."""
    named = os.environ.get("CHASE_HOME")
    return Path(named) if named else user_data_path("chase-scene", appauthor=False)
