"""The rules of the games, as functions from a character and a situation to the dice to roll."""
