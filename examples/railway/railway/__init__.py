"""The railway assistant: its data, its reading of a traveller's words, and its answers."""
