"""Starting the assistant: this process becomes Rasa's server, with training and the action server as its children."""

import signal
import sys
from contextlib import ExitStack

from adjutant.errors import AdjutantError
from adjutant.server.gate.storage_faults import check_for_damage
from adjutant.server.http.listeners import Address, reserve
from adjutant.server.processes.children import begin_loading, enter_project
from adjutant.server.processes.logs import configure_logs, configure_structured_logs
from adjutant.server.processes.supervisor import Supervisor
from adjutant.server.rasa.models import trained_model
from adjutant.server.settings import ServerSettings
from adjutant.storage.database import open_database
from adjutant.threads import limit_libraries


def launch(settings: ServerSettings, private: Address, public: Address | None = None, shell: bool = False) -> None:
    if public and public.port == private.port:
        raise AdjutantError(f"--public needs a port of its own, and {public.port} is the private listener's.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    enter_project(settings)
    limit_libraries()
    configure_logs(settings.debug)
    with ExitStack() as stack:
        listeners = [stack.enter_context(reserve(address)) for address in (private, public) if address]
        check_for_damage(open_database(settings))
        recogniser = stack.enter_context(_recogniser(settings)) if settings.speech and not shell else None
        model = trained_model(settings)
        supervisor = stack.enter_context(Supervisor())
        print("Loading the assistant...", file=sys.stderr)
        begin_loading()
        # Importing Rasa takes seconds, which the action server spends loading its own models.
        from adjutant.server.processes.lifecycle import run

        configure_logs(settings.debug)
        configure_structured_logs(settings.debug)
        run(settings, model, supervisor, listeners, shell, recogniser)


def _recogniser(settings: ServerSettings) -> Supervisor:
    """The model is prepared here, so that a fault stops the start before training, and a restart fetches nothing."""
    from adjutant.server.speech.client import RECOGNISER
    from adjutant.speech.model import prepare

    prepare(settings)
    return Supervisor(RECOGNISER)
