"""Noughts & Neurons: tic-tac-toe with eight opponents and a lab that evolves a ninth.

The public Python API is `game.api`; every other module is internal. Nothing is imported
here, so that the command line can configure NumPy before it loads.
"""

__version__ = "1.0.0"
