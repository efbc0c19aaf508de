"""How they think: one 3×3 board, and a tab for each kind of opponent."""
