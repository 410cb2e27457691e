"""How well speech is heard: characters wrong, time a clip, whether confidence predicts errors, and non-speech.

python -m benchmarks.speech [--project examples/railway] [--kind webm] [--clips 10] [--no-noises]

The words favoured are those of the project, and of the library in ADJUTANT_HOME. Texts are compared character by
character without punctuation and spaces. Nothing else is normalised, so 你 for 妳 and 10 for 十 are errors.
"""

import argparse
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from rapidfuzz.distance import Levenshtein
from sklearn.metrics import roc_auc_score

from adjutant.search.spelling.vocabulary import HAN
from adjutant.settings import Settings
from adjutant.speech.heard import Heard, NoWordsError
from adjutant.speech.model import prepare
from adjutant.speech.own_words import Favoured, OwnWords
from adjutant.speech.recogniser import Recogniser
from benchmarks.driving import peak_megabytes
from benchmarks.understanding.corpora import read_uner
from tests.noises import babble, made_noises
from tests.recordings import KINDS, RATE, Clip, clips, encoded, reencoded, samples_of

THRESHOLD = 0.6  # the register's


def spoken(text: str) -> str:
    return "".join(filter(str.isalnum, text))


@dataclass(frozen=True)
class Trial:
    said: str
    heard: Heard

    @property
    def errors(self) -> int:
        return Levenshtein.distance(spoken(self.heard.text), self.said)

    def words(self) -> Iterator[tuple[float, bool]]:
        """Each word's confidence, and whether it is wrong. A missed character counts against the word after it."""
        text, start = spoken(self.heard.text), 0
        wrong = {min(edit.src_pos, len(text) - 1) for edit in Levenshtein.editops(text, self.said)}
        for word in self.heard.words:
            if places := range(start, start := start + len(spoken(word.text))):
                yield word.confidence, not wrong.isdisjoint(places)


def hear(recogniser: Recogniser, audio: bytes) -> Heard:
    with suppress(NoWordsError):
        return recogniser.hear(audio)
    return Heard("", 0.0, ())


def non_speech(found: Sequence[Clip]) -> Iterator[tuple[str, bytes]]:
    voices = [samples_of(clip.audio) for clip in found]
    sounds = dict(made_noises(RATE))
    sounds |= {f"clip {i} reversed": voices[i][::-1] for i in range(1, len(voices), 7)}
    sounds |= {f"{count} voices at once": babble(voices[-count:], RATE) for count in (4, 6, 10, 20)}
    return ((name, encoded(samples.copy(), "wav")) for name, samples in sounds.items())


def print_prediction(what: str, judged: Sequence[tuple[float, bool]]) -> None:
    confidences, wrong = zip(*judged, strict=True)
    area = roc_auc_score(wrong, [-each for each in confidences]) if len(set(wrong)) == 2 else float("nan")
    low = [is_wrong for confidence, is_wrong in judged if confidence < THRESHOLD]
    high = [is_wrong for confidence, is_wrong in judged if confidence >= THRESHOLD]
    print(f"{what}: AUC {area:.2f}", end="; ")
    print(f"wrong under {THRESHOLD}: {sum(low)} of {len(low)}; wrong from it up: {sum(high)} of {len(high)}")


def print_wrong_mends(favoured: Favoured) -> None:
    """Wikipedia's phrases are written rightly, so any change to one is wrong."""
    phrases = [phrase for each in read_uner("test") for phrase in HAN.findall(each.text) if len(phrase) >= 4][:1000]
    for taken, probability in (("in doubt", 0.0), ("sure", 1.0)):
        changed = sum(favoured.mend(phrase, [probability] * len(phrase)) != phrase for phrase in phrases)
        print(f"Right phrases that mending changes, with Whisper {taken}: {changed} of {len(phrases)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path)
    parser.add_argument("--kind", choices=KINDS, help="Encode each clip anew, as a phone or a browser would.")
    parser.add_argument("--clips", type=int, help="Hear only the first so many.")
    parser.add_argument("--no-noises", action="store_true")
    options = parser.parse_args()
    settings, found = Settings.load(options.project), clips()
    recogniser, trials, times = Recogniser(settings, prepare(settings)), [], []
    for clip in found[: options.clips]:
        audio = reencoded(clip, options.kind) if options.kind else clip.audio
        began = time.process_time()
        trials.append(trial := Trial(spoken(clip.text), hear(recogniser, audio)))
        times.append(time.process_time() - began)
        print(f"{trial.errors} wrong, {trial.heard.confidence:.2f}: {clip.text} → {trial.heard.text}", flush=True)
    errors, characters = sum(trial.errors for trial in trials), sum(len(trial.said) for trial in trials)
    seconds = mean(len(samples_of(clip.audio)) / RATE for clip in found[: options.clips])
    print(f"Characters wrong: {errors} of {characters}, {errors / characters:.1%}")
    print(f"CPU time a clip, on one thread: {mean(times):.2f} s, for {seconds:.1f} s of audio")
    print_prediction("Words", [word for trial in trials for word in trial.words()])
    print_prediction("Utterances", [(trial.heard.confidence, trial.errors > 0) for trial in trials])
    print(f"Peak memory: {peak_megabytes(os.getpid()):.0f} MB")
    print_wrong_mends(OwnWords(settings).current())
    if not options.no_noises:
        results = {name: hear(recogniser, audio).text for name, audio in non_speech(found)}
        invented = {name: text for name, text in results.items() if text}
        print(f"Non-speech that was given words: {len(invented)} of {len(results)}", invented or "")


if __name__ == "__main__":
    main()
