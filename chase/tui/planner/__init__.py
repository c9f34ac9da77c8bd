"""The planner: its screen, and the widgets and dialogs that only it uses."""
