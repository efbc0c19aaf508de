"""The Nemesis: its card, its match, the show in which it evolves, and its ancestors."""
