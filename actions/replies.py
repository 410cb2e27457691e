"""How an action answers."""

from adjutant.server.replies import send

__all__ = ["send"]
