"""Keeping a child process running: the action server, or the speech recogniser."""

import json
import logging
import socket
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import Counter

from adjutant.errors import AdjutantError
from adjutant.server.http import metrics
from adjutant.server.processes.children import start_child

logger = logging.getLogger(__name__)
_SILENCE = 30
_LONGEST_PAUSE = 30


@dataclass(frozen=True)
class Child:
    """A module that begins with `join_supervisor`, and then reports each second that it is ready."""

    name: str
    module: str
    restarts: Counter


ACTION_SERVER = Child("action server", "adjutant.server.processes.action_host", metrics.ACTION_RESTARTS)


class Supervisor:
    """Starts the child at once, and again whenever it dies or stops reporting."""

    def __init__(self, child: Child = ACTION_SERVER) -> None:
        self._child = child
        self.calls: socket.socket | None = None  # None while it cannot answer; its user closes it
        self.fault = f"The {child.name} is starting."
        self._tried = threading.Event()
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._keep_running, daemon=True)

    def __enter__(self) -> "Supervisor":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._starting:
            self._stopping.set()
            if self._process:
                self._process.kill()
        self._thread.join()

    def wait_until_ready(self) -> None:
        self._tried.wait()
        if self.calls is None:
            raise AdjutantError(self.fault)

    def restart(self) -> None:
        """For a child that still reports, but does not answer."""
        if self._process:
            self._process.kill()

    def _keep_running(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                was_ready = self._run_once()
            except OSError as error:
                was_ready, self.fault = False, f"The {self._child.name} cannot be started: {error.strerror}."
            # A first start that fails ends the command instead.
            if not self._tried.is_set() or self._stopping.is_set():
                self._tried.set()
                return
            logger.error("%s Starting it again.", self.fault)
            self._child.restarts.inc()
            pause = 0.2 if was_ready else min(2 * pause + 1, _LONGEST_PAUSE)

    def _run_once(self) -> bool:
        """Whether it was ever ready."""
        with self._starting:
            if self._stopping.is_set():
                return False
            self._process, line = start_child(self._child.module)
        with line, suppress(OSError):
            self.fault = f"The {self._child.name} stopped. Its own output, if any, is in the log."
            self._follow(line)
        was_ready, self.calls = self.calls is not None, None
        self._process.kill()
        self._process.wait()
        return was_ready

    def _follow(self, line: socket.socket) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(line, [b"\n"], [theirs.fileno()])
        with line.makefile() as reports:
            for report in map(json.loads, reports):
                if "error" in report:
                    self.fault = report["error"]
                elif self.calls is None:
                    self.calls = ours
                    line.settimeout(_SILENCE)
                    self._tried.set()
