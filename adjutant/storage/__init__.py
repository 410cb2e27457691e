"""The SQL database and its migrations."""
