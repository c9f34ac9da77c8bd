"""A runner's choices and what comes of them, and the referee. It never chooses."""
