"""The review of a recorded game, whichever game it is."""
