"""What a page draws, and which of its glyphs a reader sees as text."""
