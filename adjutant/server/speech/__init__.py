"""Hearing voice messages in a process of their own, behind limits and a queue of their own."""
