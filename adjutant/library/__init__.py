"""Documents: how they are read, split and stored."""
