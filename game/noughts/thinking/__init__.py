"""How each kind of opponent picks a move, as steps to go through one at a time."""
