"""What every message passes on its way to Rasa: limits, masking, ordering, and storing its turn."""
