"""The inbox tab: the questions that need a clerk."""
