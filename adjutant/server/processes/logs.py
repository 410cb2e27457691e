"""Process logs that hold nothing a user wrote."""

import logging
import traceback
from typing import Any

from adjutant.errors import AdjutantError


class _WithoutValues(logging.Formatter):
    """An exception's message often quotes the value that caused it, so only its type and place are kept."""

    def formatException(self, ei: Any) -> str:
        lines = []
        error: BaseException | None = ei[1]
        while error is not None:
            # These name a fault of the installation, and where it was noticed adds nothing.
            if isinstance(error, AdjutantError | OSError):
                return f"  {type(error).__name__}: {error}"
            lines += [f"{type(error).__name__}, raised at\n", *traceback.format_tb(error.__traceback__)]
            error = error.__cause__
        return "".join(lines).rstrip()


def configure_logs(debug: bool) -> None:
    handler = logging.StreamHandler()
    formatter = logging.Formatter if debug else _WithoutValues
    # Some libraries set their own logger to DEBUG.
    handler.setLevel(logging.DEBUG if debug else logging.INFO)
    handler.setFormatter(formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("adjutant", "rasa", "rasa_sdk"):
        logging.getLogger(name).setLevel(logging.DEBUG if debug else logging.WARNING)
    # Rasa's frozen dependencies warn of much that no operator can change, and some reset the warning filters.
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").setLevel(logging.WARNING if debug else logging.ERROR)


def configure_structured_logs(debug: bool) -> None:
    """Left alone, Rasa's second logger prints every message and slot."""
    import structlog

    def render(_logger: object, _level: str, event: Any) -> str:
        return str(event if debug else event["event"])

    structlog.configure(
        processors=[render],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG if debug else logging.WARNING),
        cache_logger_on_first_use=True,
    )
