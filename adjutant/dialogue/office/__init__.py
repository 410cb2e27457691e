"""Referring the user to a person."""
