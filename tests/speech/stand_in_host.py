"""The recogniser's process with no Whisper in it. A recording says what it is to do."""

import os
import sys
import time
from types import SimpleNamespace

from adjutant.server.speech import host
from adjutant.speech.heard import Heard, NoWordsError


def hear(recording):
    match text := recording.decode():
        case "crash":
            os._exit(1)
        case "hang":
            time.sleep(1000)
        case "slow":
            time.sleep(0.3)
        case "secret":
            raise ValueError(text)
        case "silence":
            raise NoWordsError("silence")
    return Heard(text, os.nice(0), ())


sys.modules["adjutant.speech.recogniser"] = SimpleNamespace(Recogniser=lambda *_, **__: SimpleNamespace(hear=hear))
host.main()
