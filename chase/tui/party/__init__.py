"""The party screen, and the dialogs that bring in a character."""
