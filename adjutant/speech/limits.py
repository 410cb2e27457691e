"""How much audio is heard. docs/speech.md states these."""

MOST_SECONDS = 60
# A minute of uncompressed mono at 48 kHz fits, and compressed audio is far smaller.
MOST_BYTES = 6_000_000
