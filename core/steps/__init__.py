"""Step declarations and their parsing."""
