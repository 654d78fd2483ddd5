"""The pure core: no clock, randomness, file, socket or thread."""
