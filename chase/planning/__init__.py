"""Planning a chase: editing its file, working out its odds, tuning it and generating one."""
