"""An evening of generated chases for one player."""
