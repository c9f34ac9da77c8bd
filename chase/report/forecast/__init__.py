"""What `chase odds` prints."""
