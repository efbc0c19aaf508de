"""Ultimate's puzzles: today's, More puzzles, and their card on the menu."""
