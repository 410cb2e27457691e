"""Answering from the unit's own entries."""
