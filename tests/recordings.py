"""Recordings for tests, made in memory from the outside data's clips, and a listener that needs no model.

recording = encoded(samples_of(clips()[0].audio), "m4a")
"""

import io
import json
from dataclasses import dataclass

import av
import numpy as np

from adjutant.server.speech.listener import Listener
from adjutant.speech.heard import Heard, NoWordsError, Word
from tests.support import OUTSIDE, need

RATE = 48_000
# Each kind's container, codec and options. Browsers write as they record, so theirs state no duration.
KINDS = {
    "m4a": ("ipod", "aac", {}),  # LINE and iPhones, with the index at the end
    "mp4": ("mp4", "aac", {"movflags": "frag_keyframe+empty_moov+default_base_moof"}),  # Safari
    "ogg": ("ogg", "libopus", {}),  # Telegram and Firefox
    "webm": ("webm", "libopus", {"live": "1"}),  # Chrome
    "wav": ("wav", "pcm_s16le", {}),
    "mp3": ("mp3", "libmp3lame", {}),
    "aac": ("adts", "aac", {}),
    "flac": ("flac", "flac", {}),
}


@dataclass(frozen=True)
class Clip:
    text: str
    audio: bytes  # MP3


def clips():
    folder = OUTSIDE / "speech"
    need(folder.is_dir(), "the outside data of docs/data.md")
    rows = map(json.loads, (folder / "clips.jsonl").read_text(encoding="utf-8").splitlines())
    return [Clip(row["text"], (folder / row["file"]).read_bytes()) for row in rows]


def samples_of(audio, rate=RATE):
    """Mono, from -1 to 1."""
    resampler = av.AudioResampler("flt", "mono", rate)
    with av.open(io.BytesIO(audio)) as container:
        frames = [out for frame in (*container.decode(audio=0), None) for out in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def encoded(samples, kind, rate=RATE, layout="mono"):
    container_format, codec, options = KINDS[kind]
    frame = av.AudioFrame.from_ndarray(np.asarray(samples, np.float32)[None], "flt", "mono")
    frame.sample_rate, frame.pts = rate, 0
    file = io.BytesIO()
    with av.open(file, "w", container_format, options) as container:
        stream = container.add_stream(codec, rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def reencoded(clip, kind):
    return encoded(samples_of(clip.audio), kind)


def heard(*words):
    """Of words, each a text or `(text, confidence)`."""
    found = tuple(Word(word, 0.99) if isinstance(word, str) else Word(*word) for word in words)
    return Heard("".join(word.text for word in found), min(word.confidence for word in found), found)


def fake_listener(known, **options):
    """The real limits and queue, before a recogniser that knows only these recordings: `{audio: Heard}`."""

    async def recognise(audio):
        if audio not in known:
            raise NoWordsError("silence")
        return known[audio]

    return Listener(recognise, **options)
