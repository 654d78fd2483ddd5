"""Builds the game tables from the npm package minecraft-data."""
