"""Starting the recogniser's process, and calling it."""

import asyncio
import logging
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection

from adjutant.server.http import metrics
from adjutant.server.processes.supervisor import Child, Supervisor
from adjutant.server.speech.listener import Listener, Reason, not_heard
from adjutant.speech.heard import Heard

logger = logging.getLogger(__name__)
RECOGNISER = Child("speech recogniser", "adjutant.server.speech.host", metrics.RECOGNISER_RESTARTS)
# Ten times what the longest recording takes on a free core.
_HANG_SECONDS = 120
# Recordings that wait behind a crash are not lost to it, if the next process starts within this time.
_RETURN_SECONDS = 10


class RecogniserClient:
    """Each exchange runs to its end in one thread, so a caller that hangs up leaves no answer for the next."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="speech")
        self._broken: socket.socket | None = None
        metrics.RECOGNISER_UP.set_function(lambda: self._line() is not None)

    def listener(self, per_minute: int) -> Listener:
        return Listener(self.recognise, per_minute, self.state)

    def state(self) -> str:
        return "ok" if self._line() else "restarting"

    async def recognise(self, audio: bytes) -> Heard:
        answer = await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, audio)
        if isinstance(answer, Heard):
            return answer
        raise not_heard(answer)

    def _line(self) -> socket.socket | None:
        line = self._supervisor.calls
        return None if line is self._broken else line

    def _exchange(self, audio: bytes) -> Heard | Reason:
        deadline = time.monotonic() + _RETURN_SECONDS
        while (line := self._line()) is None:
            if time.monotonic() > deadline:
                return "failed"
            time.sleep(0.1)
        try:
            with Connection(line.dup().detach()) as process:
                process.send_bytes(audio)
                if process.poll(_HANG_SECONDS):
                    answer: Heard | Reason = process.recv()
                    return answer
            logger.error("The speech recogniser gave no answer within %d s.", _HANG_SECONDS)
            self._supervisor.restart()
        except (OSError, EOFError):
            pass  # it has ended, and the supervisor tells of that
        self._broken = line
        line.close()
        return "failed"
