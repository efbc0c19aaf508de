"""The Nemesis as it is drawn: what it has grown by each level, and the picture of that."""
