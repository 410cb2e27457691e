"""A clerk's corrections, and keeping each tied to its article as the library changes."""
