"""What the server and its child processes have in common."""

import gc
import json
import os
import signal
import socket
import subprocess
import sys
import threading

from adjutant.settings import BUNDLED_PROJECT, Settings

LONGEST_LINE = 2**26  # bytes


def enter_project(settings: Settings) -> None:
    """Make the project's packages importable, and the project known to its components and to child processes."""
    # A project with no components of its own uses the bundled ones.
    sys.path[:0] = [str(settings.project), str(BUNDLED_PROJECT)]
    os.environ.update(
        ADJUTANT_PROJECT=str(settings.project),
        RASA_TELEMETRY_ENABLED="false",
        TF_CPP_MIN_LOG_LEVEL="3",
    )


def start_child(module: str, *arguments: str) -> tuple["subprocess.Popen[bytes]", socket.socket]:
    """Run a module with a line to its parent as its standard input."""
    ours, theirs = socket.socketpair()
    with theirs:
        # In a session of its own, Ctrl-C reaches only the parent, which still needs the child for the turns in hand.
        command = [sys.executable, "-m", module, *arguments]
        process = subprocess.Popen(command, stdin=theirs.fileno(), start_new_session=True)
    return process, ours


def begin_loading() -> None:
    """What is loaded stays, so the collector need not walk it meanwhile, or later in the middle of a turn."""
    gc.disable()


def end_loading() -> None:
    gc.freeze()
    # More objects than a turn keeps alive, so that most are freed before the collector ever sees them.
    gc.set_threshold(10_000)
    gc.enable()


def line_to_parent() -> socket.socket:
    return socket.socket(fileno=os.dup(0))


def end_with_parent(line: socket.socket) -> None:
    """The line closes however the parent ends, `kill -9` included."""

    def watch() -> None:
        try:
            line.recv(1)
        finally:
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def join_supervisor() -> tuple[socket.socket, socket.socket]:
    """A supervised child's line for its reports, and the one on which it is called."""
    # A service manager signals every process at once, but the turns in hand still need this one.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    parent = line_to_parent()
    _, given, _, _ = socket.recv_fds(parent, 1, 1)
    end_with_parent(parent)
    return parent, socket.socket(fileno=given[0])


def report(parent: socket.socket, **news: object) -> None:
    parent.sendall(json.dumps(news).encode() + b"\n")
