"""The steps of ranking. Each takes candidates and returns candidates; recipes.py lists them in order."""
