"""What the planner and `chase tune` say."""
