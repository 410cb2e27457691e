"""Training the ranking models that ship in data/models."""
