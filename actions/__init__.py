"""rasa-sdk actions: thin adapters around the engine."""
