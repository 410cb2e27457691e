"""rasa-sdk actions: thin adapters around the engine."""

import os

# Plain `rasa run actions` would otherwise listen on every address, with no authentication.
os.environ.setdefault("SANIC_HOST", "127.0.0.1")
