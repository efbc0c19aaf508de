"""Noughts & Neurons: tic-tac-toe, 3×3 and Ultimate, and a lab that evolves its players.

The public Python API is `game.api`; every other module is internal. Nothing is imported
here, so that the command line can configure NumPy before it loads.
"""

__version__ = "3.0.0"
