"""The scenario file: its model, its keys, reading and writing."""
