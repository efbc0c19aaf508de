"""Everything that is kept on disk, and how it survives crashes. See docs/formats.md."""
