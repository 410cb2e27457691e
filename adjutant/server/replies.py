"""A reply as Rasa's messages. The action server imports this, so it must not import Rasa."""

from typing import TYPE_CHECKING, Any

from adjutant.reply import Reply

if TYPE_CHECKING:
    from rasa_sdk import Tracker
    from rasa_sdk.executor import CollectingDispatcher

JsonObject = dict[str, Any]


def readable(reply: Reply) -> JsonObject:
    """The text goes in `text`, since Rasa would read a passage as a template anywhere else."""
    buttons = [{"title": option.title, "payload": option.payload} for option in reply.options]
    return {"text": reply.text} | ({"buttons": buttons} if buttons else {})


def send(dispatcher: "CollectingDispatcher", tracker: "Tracker", reply: Reply) -> None:
    """Utter the text with its buttons, then the data. The gate logs the data, and passes it on where it is wanted."""
    dispatcher.utter_message(**readable(reply))
    dispatcher.utter_message(json_message={"data": reply.as_json()})


def data_of(message: JsonObject) -> dict[str, Any] | None:
    """The REPLY that a message carries, if it is the one that does."""
    custom = message.get("custom")
    data = custom.get("data") if isinstance(custom, dict) else None
    return data if isinstance(data, dict) and "kind" in data else None
