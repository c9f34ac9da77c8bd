"""Following a chase from another process, for a screen that only the players look at."""
