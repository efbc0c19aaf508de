"""Marking a bot on the task that pupils are set: not to lose. No other bot has any part in it.

answer set   what a 3×3 player does on every board that it can meet, collected once
line         the boards that a bot meets in one game
hang         a time-out or a crash: a failure that costs seconds, and the bot's process
"""
