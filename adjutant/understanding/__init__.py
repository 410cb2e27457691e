"""Segmentation, entities and intents."""
