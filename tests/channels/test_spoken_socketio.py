import json

from tests.channels.clients import Client
from tests.spoken import spoken


def test_a_minute_of_confidences_passes_and_only_the_messages_own_are_kept(served):
    text = "tracker " + "台北到左營" * 50
    metadata = spoken(text, ["左營"])
    padded = metadata | {"asr_words": metadata["asr_words"] + [{"text": "多餘", "confidence": 1}] * 5000}
    with Client(served.public_url) as client:
        state = json.loads(client.send({"message": text, "metadata": padded})["text"])
    own = [word for word in metadata["asr_words"] if word["text"].strip()]
    assert state["latest_message"]["metadata"] == metadata | {"asr_words": own, "channel": "socketio"}
