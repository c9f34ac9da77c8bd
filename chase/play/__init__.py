"""A chase in progress: who chooses, the dice, undo, saves, and what each viewer may see."""
