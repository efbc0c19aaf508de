"""The part of a match screen that differs between the games: the board, and words about it."""
