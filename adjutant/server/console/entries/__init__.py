"""The tab of the unit's own answers."""
