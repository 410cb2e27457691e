"""Messaging connectors."""
