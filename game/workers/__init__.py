"""Work that runs in another process, so that the window never waits for it."""
