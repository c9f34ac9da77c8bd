"""Chase Scene: a chase simulator for tabletop role-playing games."""
