"""The recogniser's process. It is sent one recording at a time, and answers with a `Heard` or the reason for none."""

import logging
import os
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from adjutant.errors import AdjutantError
from adjutant.server.processes.children import end_loading, join_supervisor, report
from adjutant.server.processes.logs import configure_logs
from adjutant.settings import Settings
from adjutant.speech.heard import NoWordsError
from adjutant.speech.model import model_folder
from adjutant.threads import THREADS

logger = logging.getLogger("adjutant.speech")
_NICENESS = 10


def main() -> None:
    # Typed turns come first. Threads inherit this, so it is set before any is started.
    os.nice(_NICENESS)
    parent, calls = join_supervisor()
    # Never with ADJUTANT_DEBUG's detail, which would put what was heard into the log.
    configure_logs(debug=False)
    try:
        from adjutant.speech.recogniser import Recogniser

        settings = Settings.load()
        # One core is left to typed turns.
        recogniser = Recogniser(settings, model_folder(settings), threads=max(1, THREADS - 1))
    except (AdjutantError, OSError, ImportError, RuntimeError, ValueError) as error:
        report(parent, error=f"The speech recogniser cannot be loaded: {error}")
        return
    end_loading()

    def keep_reporting() -> None:
        while True:
            report(parent, ready=True)
            time.sleep(1)

    threading.Thread(target=keep_reporting, daemon=True).start()
    with Connection(calls.detach()) as server, suppress(EOFError, OSError):
        while True:
            recording = server.recv_bytes()
            try:
                server.send(recogniser.hear(recording))
            except NoWordsError as error:
                server.send(error.reason)
            except Exception:
                logger.exception("A recording could not be heard.")
                server.send("failed")


if __name__ == "__main__":
    main()
