"""The chase screen, the jump calculator and the dialogs that screens share."""
