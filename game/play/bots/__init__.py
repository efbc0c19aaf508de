"""Bots: players that are one Python file each, and that run in a process of their own."""

RUNNER_FLAG = "--run-a-bot"  # In a bundle there is no Python to start, only the game itself.
SECONDS_VARIABLE = "NOUGHTS_MOVE_SECONDS"  # In a bot's environment: its time for a move.
# How the user raises that limit, where they are. Workers inherit it with the environment.
MORE_TIME_VARIABLE = "NOUGHTS_MORE_TIME"
