"""Finding the speech in a recording, so that Whisper is never given silence to put words to."""

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps

from adjutant.speech.audio import RATE

# Whisper hears 30 s at a time, and ends a sentence more surely when some silence follows it.
_LONGEST_SECONDS = 27
_VAD = VadOptions(
    min_speech_duration_ms=100, max_speech_duration_s=_LONGEST_SECONDS, min_silence_duration_ms=700, speech_pad_ms=400
)
_LEVEL = 0.1
_MOST_GAIN = 1000
_FRAME = RATE // 50


def utterances(samples: np.ndarray) -> list[np.ndarray]:
    """The speech without its long pauses, in as few stretches as Whisper can take."""
    if len(samples) < _FRAME:
        return []
    samples = _levelled(samples)
    found: list[np.ndarray] = []
    for span in get_speech_timestamps(samples, _VAD):
        speech = samples[span["start"] : span["end"]]
        if found and len(found[-1]) + len(speech) <= _LONGEST_SECONDS * RATE:
            speech = np.concatenate([found.pop(), speech])
        found.append(speech)
    return found


def _levelled(samples: np.ndarray) -> np.ndarray:
    """At an ordinary loudness, which is judged by the loudest fifth of a second, so that no click decides it."""
    samples = samples.clip(-(2**15), 2**15)
    samples -= samples.mean()
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    level = np.sort(frames.std(axis=1))[-10:][0]
    return (samples * (_LEVEL / max(level, _LEVEL / _MOST_GAIN))).clip(-1, 1).astype(np.float32)
