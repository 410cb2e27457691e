"""Running Rasa and the action server as one service."""
