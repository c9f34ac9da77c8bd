"""The screens of solo play."""
