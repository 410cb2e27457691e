"""Answering from what a clerk has written or chosen."""
