"""Ultimate tic-tac-toe: its rules, the net that judges it, and the search."""
