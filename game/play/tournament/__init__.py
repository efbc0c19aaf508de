"""A tournament: everyone meets everyone, in both seats.

entrant   a player, by its index in the tournament's list
pairing   all the games between two entrants; in 3×3 it may be worked out exactly instead
"""
