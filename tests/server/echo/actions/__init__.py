"""A tiny project for testing the server: it echoes, and fails or dawdles when told to."""
