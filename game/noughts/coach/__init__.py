"""Words about moves: an opponent's reasons, and the solver's verdicts."""
