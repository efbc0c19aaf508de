"""The boxes that the tournament's views share."""

from game.ui.kit import Box

PANEL = Box(24, 72, 1232, 640)
HEADER = PANEL.inset(24, 0).row(12, 44)
BODY = PANEL.inset(16, 0).row(62, 528)
FOOTER = PANEL.inset(24, 0).row(-44, 34)
BUTTONS = Box(24, 724, 1232, 48)
