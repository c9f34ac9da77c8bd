"""The text and tables shown by the planner and by `chase tune`."""
