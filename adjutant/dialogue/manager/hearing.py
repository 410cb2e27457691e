"""What a message gives the register: names with confidences, and the context that its channel states."""

from collections.abc import Iterable, Mapping
from typing import Any

_LONGEST_CONTEXT_VALUE = 64


def _share(value: Any, otherwise: float) -> float:
    """Metadata comes from outside. A confidence that is stated but unusable counts as none at all, so it is doubted."""
    if value is None:
        return otherwise
    return float(value) if isinstance(value, int | float) and 0 <= value <= 1 else 0.0


def word_spans(text: str, words: Any) -> list[tuple[int, int, float]]:
    """Where each of `asr_words` stands, with its confidence. Each is sought after the last, since words recur."""
    spans, done = [], 0
    for word in words[: 2 * len(text)] if isinstance(words, list) else ():
        written = word.get("text") if isinstance(word, dict) else None
        written = written.strip() if isinstance(written, str) else None
        if written and (start := text.find(written, done)) >= 0:
            done = start + len(written)
            spans.append((start, done, _share(word.get("confidence"), 1.0)))
    return spans


def heard_in(
    text: str, intent: Mapping[str, Any], entities: Iterable[Mapping[str, Any]], metadata: Mapping[str, Any]
) -> dict[str, float]:
    """Each name's confidence: the NLU's, times the recogniser's for its weakest word or else for the utterance."""
    utterance = _share(metadata.get("asr_confidence"), 1.0)
    words = word_spans(text, metadata.get("asr_words"))
    heard = {name: _share(intent.get("confidence"), 1.0) * utterance for name in (intent.get("name") or "").split("+")}
    found: dict[str, float] = {}
    for entity in entities:
        start, end = entity.get("start") or 0, entity.get("end") or 0
        recognised = min((share for first, last, share in words if first < end and start < last), default=utterance)
        confidence = _share(entity.get("confidence_entity"), 1.0) * recognised
        for name in filter(None, (entity["entity"], entity.get("role"))):
            found[name] = min(confidence, found.get(name, 1.0))
    return heard | found


def context_in(metadata: Mapping[str, Any], variables: Iterable[str]) -> dict[str, str]:
    stated = {variable: metadata.get(variable) for variable in variables}
    return {
        v: str(value).lower()[:_LONGEST_CONTEXT_VALUE] for v, value in stated.items() if isinstance(value, str | int)
    }
