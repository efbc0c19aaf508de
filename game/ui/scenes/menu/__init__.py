"""The first screen, the settings, and the games shown while nobody plays."""
