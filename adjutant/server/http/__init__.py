"""The web application: its listeners, the guards on every request, and the routes that operators use."""
