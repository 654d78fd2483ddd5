"""The immutable snapshot, and the fold of packets into it."""
