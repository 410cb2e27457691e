"""Questions left for a person: taking them, telling the office, and delivering the reply."""
