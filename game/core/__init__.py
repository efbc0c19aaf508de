"""What both games use: marks and lines, states, agents, errors and text."""
