"""Decoding: what phones and browsers record is read, and nothing else costs much."""

import io
import resource
import socket
import struct
import sys
import tracemalloc
import wave
from contextlib import suppress

import numpy as np
import pytest

from adjutant.speech.audio import RATE, decode
from adjutant.speech.heard import NoWordsError
from adjutant.speech.limits import MOST_SECONDS
from tests.recordings import KINDS, encoded


def tone(seconds=1, rate=48_000):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate)


def wav(frames, rate, channels=1):
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((channels, 1, rate, 0, "NONE", ""))
        writer.writeframes(bytes(frames * channels))
    return file.getvalue()


def reason(recording):
    with pytest.raises(NoWordsError) as refusal:
        decode(recording)
    return refusal.value.reason


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("layout", ["mono", "stereo"])
def test_each_kind_gives_its_sound(kind, layout):
    samples = decode(encoded(tone(), kind, layout=layout))
    assert (len(samples) / RATE, pitch(samples)) == (pytest.approx(1, abs=0.08), pytest.approx(440, abs=2))


@pytest.mark.parametrize("rate", [8_000, 11_025, 44_100, 96_000])
def test_any_usual_rate_is_read(rate):
    assert pitch(decode(encoded(tone(1, rate), "wav", rate))) == pytest.approx(440, abs=2)


@pytest.mark.parametrize("kind", ["webm", "ogg", "mp3", "wav", "aac"])
def test_a_recording_that_was_cut_off_gives_what_it_has(kind):
    whole = encoded(tone(4), kind)
    assert 2 < len(decode(whole[: len(whole) * 4 // 5])) / RATE < 3.5


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_recording_gives_sound_or_a_reason(kind):
    whole, random = np.frombuffer(encoded(tone(), kind), np.uint8), np.random.default_rng(0)
    for reach in (200, 1000, len(whole)) * 10:
        damaged = whole.copy()
        damaged[random.integers(reach, size=8)] = random.integers(256, size=8)
        with suppress(NoWordsError):
            assert np.isfinite(decode(damaged.tobytes())).all()


def test_joined_recordings_of_different_rates_are_read_whole():
    joined = encoded(tone(), "aac") + encoded(tone(1, 16_000), "aac", 16_000)
    assert len(decode(joined)) / RATE == pytest.approx(2, abs=0.2)


def test_the_limit_on_length():
    assert len(decode(wav(MOST_SECONDS * 8000, 8000))) == MOST_SECONDS * RATE
    assert reason(wav((MOST_SECONDS + 2) * 8000, 8000)) == "too_long"


def test_a_small_file_that_unpacks_to_much_is_not_unpacked():
    recording = encoded(np.zeros(20 * 60 * 8000, np.float32), "flac", 8000)
    tracemalloc.start()
    try:
        assert (len(recording) < 500_000, reason(recording)) == (True, "too_long")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def claiming_samples(count):
    """An m4a whose index claims this many packets of one byte each."""
    file = bytearray(encoded(tone(), "m4a"))
    struct.pack_into(">II", file, file.rindex(b"stsz") + 8, 1, count)
    struct.pack_into(">I", file, file.rindex(b"stsc") + 16, count)
    struct.pack_into(">I", file, file.rindex(b"stts") + 12, count)
    return bytes(file)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's data")
def test_an_index_that_claims_gigabytes_does_not_get_them():
    def pages_touched():
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt

    recording, before = claiming_samples(30_000_000), pages_touched()
    assert not len(decode(recording))
    assert (pages_touched() - before) * resource.getpagesize() < 200_000_000
    assert len(np.zeros(300_000_000, np.uint8))  # the limit has been lifted


@pytest.mark.parametrize(
    "recording",
    [
        pytest.param(b"", id="empty"),
        pytest.param("這不是錄音".encode() * 100, id="text"),
        pytest.param(np.random.default_rng(0).bytes(50_000), id="random"),
        pytest.param(b"\x89PNG\r\n\x1a\n" + bytes(1000), id="picture"),
        pytest.param(wav(100_000, rate=1), id="one sample a second"),
        pytest.param(wav(1000, rate=999_999_937), id="a huge rate"),
        pytest.param(wav(1000, 8000, channels=60), id="many channels"),
        pytest.param(encoded(tone(), "webm").replace(b"A_OPUS", b"A_NONE"), id="an unknown codec"),
        pytest.param(encoded(tone(), "m4a")[:3000], id="m4a without its index"),
    ],
)
def test_what_is_no_recording_is_unreadable(recording):
    assert reason(recording) == "unreadable"


def test_a_playlist_opens_no_file_and_no_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.wav").write_bytes(encoded(tone(), "wav"))
    assert reason(b"ffconcat version 1.0\nfile private.wav\n") == "unreadable"
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.aac"
        assert reason(f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n".encode()) == "unreadable"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
