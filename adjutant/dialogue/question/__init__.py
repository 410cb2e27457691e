"""From a message and the memory to the question that it means."""
