"""Assertions about the world."""
