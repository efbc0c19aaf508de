"""Your games: the list of finished games, the habits that they show, and practice."""
