"""Which words of an article are shown."""
