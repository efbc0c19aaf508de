"""The player's own bots: the list of them, and their report cards."""
