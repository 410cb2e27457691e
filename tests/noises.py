"""Sounds in which nobody says anything, for the tests and the benchmark."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.signal import chirp

SECONDS = 4


def made_noises(rate: int) -> Iterator[tuple[str, np.ndarray]]:
    random, time = np.random.default_rng(0), np.arange(SECONDS * rate) / rate
    white = random.normal(0, 0.1, len(time))

    def coloured(exponent: float) -> np.ndarray:
        spectrum = np.fft.rfft(white)
        noise = np.fft.irfft(spectrum / np.arange(20, 20 + len(spectrum)) ** exponent)
        return 0.1 * noise / noise.std()

    def note(pitch: np.ndarray | float) -> np.ndarray:
        phase = 2 * np.pi * np.cumsum(np.broadcast_to(pitch, time.shape)) / rate
        return 0.1 * sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 9))

    tune = 220 * 2 ** (random.choice([0, 2, 4, 7, 9, 12], SECONDS * 3)[(time * 3).astype(int)] / 12)
    yield "silence", np.zeros_like(time)
    yield "hiss", white / 300
    yield "white noise", white
    yield "pink noise", coloured(0.5)
    yield "rumble", coloured(1)
    yield "gusts", coloured(0.5) * np.sin(2 * np.pi * 2 * time) ** 2
    yield "hum", note(60)
    yield "clicks", 0.9 * (random.random(len(time)) < 6 / rate)
    yield "tone", 0.3 * np.sin(2 * np.pi * 440 * time)
    yield "sweep", 0.3 * chirp(time, 100, SECONDS, 4000)
    yield "siren", note(200 + 60 * np.sin(2 * np.pi * 1.5 * time))
    yield "music", (note(tune) + note(tune * 1.5) + note(110)) * np.exp(-4 * (time * 3 % 1))


def babble(voices: Sequence[np.ndarray], rate: int) -> np.ndarray:
    """All talking at once and equally loudly, each over and over."""
    random = np.random.default_rng(0)
    tracks = [np.resize(np.roll(v / v.std(), random.integers(len(v))), SECONDS * rate) for v in voices]
    return 0.05 * np.sum(tracks, axis=0) / np.sqrt(len(tracks))
