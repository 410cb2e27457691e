"""The unit's own answers, as they are stored and as they follow the library."""
