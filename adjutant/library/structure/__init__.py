"""The one recogniser of structure: every format is read into lines, and lines become articles here."""
