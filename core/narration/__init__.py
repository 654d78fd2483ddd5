"""Typed values as English or Chinese text."""
