"""rasa-sdk actions: thin adapters around the railway package."""
