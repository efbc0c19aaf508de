"""The 3×3 game: rules, solver, agents, nets, the exam, exact odds and the coach."""
