"""The process of one training run, whose memory is thus given back before serving starts."""

import io
import logging
import os
import sys
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from adjutant.errors import AdjutantError
from adjutant.server.processes.children import end_with_parent, enter_project, line_to_parent
from adjutant.server.processes.logs import configure_logs, configure_structured_logs
from adjutant.server.settings import ServerSettings


def _show_data_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    """Rasa reports faults in training data as plain user warnings. One, on slots, it gives for every domain."""
    if category is UserWarning and not str(message).startswith("Slot auto-fill"):
        print(f"Warning: {message}", file=sys.stderr)


def main(scratch: Path) -> None:
    parent = line_to_parent()
    end_with_parent(parent)
    settings = ServerSettings.load()
    enter_project(settings)
    configure_logs(settings.debug)
    configure_structured_logs(settings.debug)
    # A line for each component is the progress shown, in place of Rasa's bars.
    logging.getLogger("rasa.engine.training.hooks").setLevel(logging.INFO)
    os.environ["LOG_LEVEL"] = "WARNING"
    warnings.showwarning = _show_data_warning
    # Rasa's cache would leave a folder wherever the command was run, and does not notice changed engine code.
    os.environ.update(RASA_MAX_CACHE_SIZE="0", RASA_CACHE_DIRECTORY=str(scratch))
    tempfile.tempdir = str(scratch)

    import rasa
    from rasa.shared.exceptions import RasaException

    from adjutant.server.rasa.patches import keep_global_settings_in

    keep_global_settings_in(scratch)
    domain, config, data = (str(settings.project / name) for name in ("domain.yml", "config.yml", "data"))
    try:
        with redirect_stdout(io.StringIO()) as said:
            result = rasa.train(domain, config, [data], output=str(scratch), fixed_model_name="model")
    except Exception as error:
        # Rasa wraps what a component raises.
        cause = error.__cause__ or error
        known = next((e for e in (cause, error) if isinstance(e, AdjutantError | OSError | RasaException)), None)
        if known is None:
            raise
        parent.sendall(str(known).encode())
        sys.exit(1)
    parent.sendall(said.getvalue().encode())
    sys.exit(result.code)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
