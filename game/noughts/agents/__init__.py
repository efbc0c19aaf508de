"""The opponents. Each is pure: a position goes in; moves, chances and reasons come out."""
