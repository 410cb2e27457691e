"""Accuracy and speed of understanding, beside DIET."""
