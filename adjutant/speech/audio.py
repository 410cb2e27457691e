"""Decoding a recording in memory, as far as the limit on its length and no further."""

import io
import resource
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path

import av
import numpy as np

from adjutant.speech.heard import NoWordsError
from adjutant.speech.limits import MOST_SECONDS

RATE = 16_000
# A recorder that is stopped at the limit runs a little over.
_GRACE_SECONDS = 1
_RATES = range(4_000, 192_001)
_MOST_CHANNELS = 8
# Opus has the shortest packets, of 2.5 ms. More than this many cannot all be sound.
_MOST_PACKETS = 500 * MOST_SECONDS
_MOST_MEMORY = 100 * 2**20
_PCM = "pcm_u8,pcm_s16le,pcm_s16be,pcm_s24le,pcm_s32le,pcm_f32le,pcm_f64le,pcm_alaw,pcm_mulaw,adpcm_ima_wav,adpcm_ms"
# Left to itself FFmpeg follows playlists to other files and addresses, and decodes pictures to learn their size.
_OPTIONS = {
    "format_whitelist": "aac,amr,caf,flac,matroska,mov,mp3,ogg,wav",
    "codec_whitelist": f"aac,alac,amrnb,amrwb,flac,mp3,mp3float,opus,libopus,vorbis,{_PCM}",
    "protocol_whitelist": "none",
    "max_streams": "8",
}


def decode(recording: bytes) -> np.ndarray:
    """Mono samples at RATE. A file's stated duration is not used: browsers state none, and any file may lie."""
    pieces = [np.zeros(0, np.float32)]
    try:
        with (
            _little_memory(),
            av.open(io.BytesIO(recording), "r", options=_OPTIONS, metadata_errors="ignore") as container,
        ):
            for _, frames in groupby(_within_limits(_frames(container)), _kind):
                resampler = av.AudioResampler("flt", "mono", RATE)
                pieces += (out.to_ndarray()[0] for frame in frames for out in resampler.resample(frame))
                pieces += (out.to_ndarray()[0] for out in resampler.resample(None))
    except (av.FFmpegError, OSError, ValueError, OverflowError, MemoryError):
        raise NoWordsError("unreadable") from None
    return np.nan_to_num(np.concatenate(pieces), nan=0, posinf=0, neginf=0)


@contextmanager
def _little_memory() -> Iterator[None]:
    """FFmpeg builds whatever index a file declares: gigabytes, for an m4a of 10 kB. Only Linux can refuse it that."""
    before = soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if sys.platform == "linux" and soft == resource.RLIM_INFINITY:
        in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (in_use + _MOST_MEMORY, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def _frames(container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    """A damaged packet is passed over, as a player would."""
    # PyAV crashes if it is asked to decode a stream whose codec it does not know.
    if not container.streams.audio or container.streams.audio[0].codec_context is None:
        raise NoWordsError("unreadable")
    packets = read = 0
    for packet in container.demux(container.streams.audio[0]):
        if (packets := packets + bool(packet.size)) > _MOST_PACKETS:
            raise NoWordsError("unreadable")
        with suppress(av.FFmpegError):
            yield from packet.decode()
            read += bool(packet.size)
    if read < packets / 2:
        raise NoWordsError("unreadable")


def _within_limits(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    seconds = 0.0
    for frame in frames:
        if frame.sample_rate not in _RATES or frame.layout.nb_channels > _MOST_CHANNELS:
            raise NoWordsError("unreadable")
        if (seconds := seconds + frame.samples / frame.sample_rate) > MOST_SECONDS + _GRACE_SECONDS:
            raise NoWordsError("too_long")
        frame.pts = None  # or the resampler would heed gaps in the timestamps
        yield frame


def _kind(frame: av.AudioFrame) -> tuple[int, str, str]:
    """One resampler takes one kind of frame, and recordings that were joined may hold several."""
    return frame.sample_rate, frame.layout.name, frame.format.name
