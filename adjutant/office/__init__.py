"""The office behind the assistant: how to reach it, and when."""
