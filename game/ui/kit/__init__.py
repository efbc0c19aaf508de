"""What every screen is built from: the canvas, widgets, fonts, theme and sound."""
