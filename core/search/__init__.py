"""Moves and A*."""
