"""Panels that show a net at work, in the lab and on the shelf."""
