"""The adjutant command."""
