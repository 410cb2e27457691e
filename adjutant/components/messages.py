"""Rasa's messages, once tokenized, as the engine's sentences, entities and training examples."""

from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from adjutant.settings import Settings
from adjutant.understanding.examples import Example, canonical, is_intent_only
from adjutant.understanding.exports import State
from adjutant.understanding.lexicon import read_lexicon
from adjutant.understanding.model import trained
from adjutant.understanding.parse import Entity
from adjutant.understanding.sentence import Sentence

# Where the tokenizer leaves its work in a message.
SENTENCE = "sentence"
SEGMENTER = "segmenter"


def sentence_of(message: Message) -> Sentence:
    # Rasa does not tokenize an empty text.
    return message.get(SENTENCE) or Sentence.of("", ())


def entities_of(message: Message) -> tuple[Entity, ...]:
    text = message.get("text")
    return tuple(
        Entity(e["entity"], text[e["start"] : e["end"]], e["start"], e["end"], role=e.get("role"))
        for e in message.get("entities", ())
    )


def _example_of(message: Message) -> Example:
    intent_only = is_intent_only((message.get("metadata") or {}).get("intent"))
    return Example(message.get("text"), message.get("intent"), entities_of(message), intent_only)


def train_on(kind: str, training_data: TrainingData) -> State:
    """Train, and export for the action server, which runs the same models without Rasa."""
    settings = Settings.load()
    messages = {message.get("text"): message for message in training_data.intent_examples}
    examples = canonical(map(_example_of, training_data.intent_examples))
    segmenter = next((message.get(SEGMENTER) for message in messages.values()), "")
    lexicon = read_lexicon(settings.data)
    return trained(kind, settings.home, lexicon, segmenter, examples, lambda text: sentence_of(messages[text]))
