"""The tournament's screens: its entrants, its standings, every pairing, and the final."""
