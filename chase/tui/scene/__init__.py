"""The animated side view."""
