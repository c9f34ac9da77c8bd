"""Making a chase: editing its file, weighing it, tuning it and generating one."""
