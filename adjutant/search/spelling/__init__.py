"""Respelling by sound: how characters are read, which words are likely, and the search for the likeliest."""
