"""The log of conversations: keeping turns, showing them again, and erasing them."""
