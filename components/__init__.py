"""Rasa graph components: thin adapters around the engine."""
