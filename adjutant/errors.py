"""The one error that commands show without a traceback."""


class AdjutantError(Exception):
    """A failure that its reader can act on. The message names the cause and the next step."""
