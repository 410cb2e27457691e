"""What a message can be. Each handler returns the outcome of the turn, or None to leave it to the next."""
