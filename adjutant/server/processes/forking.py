"""A child that has imported what its jobs need and then only waits, so that each job's own process starts at once.

    line = Forker("package.jobs").fork()    # in the server
    wait_to_be_forked(); do_the_job()       # in package/jobs.py, after its imports

The server itself is never forked: it has threads, connections and most of a gigabyte.
"""

import gc
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

from adjutant.server.processes.children import line_to_parent, start_child


class Forker:
    """The server's end. The child ends with the server, and one that has died is started again when it is needed."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._child: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start(self) -> socket.socket:
        if self._child is None or self._child[0].poll() is not None:
            if self._child:
                self._child[1].close()
            self._child = start_child(self._module)
        return self._child[1]

    def fork(self) -> socket.socket:
        """The line to a new process, which closes when that ends."""
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self.start(), [b"\n"], [theirs.fileno()])
        return ours


def wait_to_be_forked() -> None:
    """Returns only in a job's process, whose standard input is then a line of its own to the server."""
    # A collection would write to every page that the jobs share with this process.
    gc.freeze()
    signal.signal(signal.SIGCHLD, _reap)
    with line_to_parent() as server:
        while lines := socket.recv_fds(server, 1, 1)[1]:
            if is_job := os.fork() == 0:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.dup2(lines[0], 0)
            os.close(lines[0])
            if is_job:
                return
    sys.exit()


def _reap(*_: object) -> None:
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if (status := os.waitstatus_to_exitcode(ended[1])) < 0:
                print(f"Process {ended[0]} was ended by a signal: {signal.strsignal(-status)}.", file=sys.stderr)
