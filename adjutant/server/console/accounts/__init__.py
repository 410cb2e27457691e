"""Clerks' accounts and sessions, and the record of who changed or exported what."""
