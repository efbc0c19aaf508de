"""Nets of step neurons: how they see a board, how they score it, and their file."""
