"""Turning stat blocks, pasted as books and forums write them, into character files."""
