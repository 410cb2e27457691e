"""The connectors that a project's credentials.yml or ADJUTANT_CHANNELS turns on."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

from rasa.core.channels import BUILTIN_CHANNELS, FacebookInput, InputChannel, SlackInput, SocketIOInput, TelegramInput
from rasa.shared.exceptions import RasaException
from rasa.shared.utils.common import class_from_module_path
from rasa.shared.utils.io import read_config_file

from adjutant.errors import AdjutantError
from adjutant.server.channels import facebook, line, slack, socketio, telegram
from adjutant.server.channels.messaging.messenger import Messenger
from adjutant.server.channels.stock.adapter import CALL_SECONDS, Adapter, lanes_for, needs_adapter
from adjutant.server.channels.stock.admission import Guarded, trusts_any_caller
from adjutant.server.context import Context
from adjutant.server.settings import ServerSettings

SHORTEST_TOKEN = 16
LONGEST_CALL = 120
_NAMED = BUILTIN_CHANNELS | {"line": line.LineInput}
_BY_SETTING = ("line", "telegram", "facebook", "slack")
_REPLACED: dict[type, type[InputChannel]] = {
    SocketIOInput: socketio.SocketIOInput,
    TelegramInput: telegram.TelegramInput,
    FacebookInput: facebook.FacebookInput,
    SlackInput: slack.SlackInput,
}


def load_channels(context: Context) -> list[InputChannel]:
    return read_channels(context.settings.project / "credentials.yml", context.settings)


def messengers(channels: list[InputChannel]) -> list[Messenger]:
    """Those that can push."""
    plain = (channel.channel if isinstance(channel, Guarded) else channel for channel in channels)
    return [channel for channel in plain if isinstance(channel, Messenger)]


def read_channels(file: Path, settings: ServerSettings) -> list[InputChannel]:
    try:
        # Rasa's reader, for the ${VARIABLES} that it expands.
        entries = read_config_file(file) if file.exists() else {"rest": None}
    except RasaException as error:
        raise AdjutantError(f"{file} cannot be read: {error}") from error
    channels = [_build(file, name, entry, settings) for name, entry in entries.items()]
    # After pip or Docker, credentials.yml lies inside the installation, where an edit would not last.
    for name in settings.listed_channels:
        if name not in _BY_SETTING:
            raise AdjutantError(f"ADJUTANT_CHANNELS names {name}, but takes only {', '.join(_BY_SETTING)}.")
        if name not in (channel.name() for channel in channels):
            channels.append(_build(file, name, None, settings))
    # A channel's name is its users' namespace, and web chat has one too.
    for name, count in Counter(["web", *(channel.name() for channel in channels)]).items():
        if count > 1:
            raise AdjutantError(f"{file} turns on a second channel named {name}. Remove or rename it.")
    return channels


def _build(file: Path, name: str, entry: Any, settings: ServerSettings) -> InputChannel:
    try:
        kind = _NAMED.get(name) or class_from_module_path(name)
    except (ImportError, AttributeError, RasaException) as error:
        raise AdjutantError(
            f"{file} names {name}, which is neither a connector ({', '.join(sorted(_NAMED))}) nor a class that can "
            "be imported. Correct the name, or indent the line under its connector."
        ) from error
    if not isinstance(entry, dict | None):
        raise AdjutantError(f"In {file}, {name} must be followed by indented `name: value` lines, or by nothing.")
    token = entry.get("webhook_token") if entry else None
    if token is not None and len(str(token)) < SHORTEST_TOKEN:
        raise AdjutantError(f"In {file}, the webhook_token of {name} needs at least {SHORTEST_TOKEN} characters.")
    seconds = entry.get("call_timeout", CALL_SECONDS) if entry else CALL_SECONDS
    if type(seconds) not in (int, float) or not 0 < seconds <= LONGEST_CALL:
        raise AdjutantError(f"In {file}, the call_timeout of {name} must be a number of seconds, up to {LONGEST_CALL}.")
    kind = _REPLACED.get(kind, kind)
    try:
        if needs_adapter(kind):
            lanes = lanes_for(kind, seconds)
            plain = lanes.call(partial(kind.from_credentials, entry))
            channel = Adapter(plain, lanes, settings)
        else:
            channel = plain = kind.from_credentials(entry)
    except AdjutantError:
        raise
    except Exception as error:
        # Each of Rasa's connectors fails in its own way, some of them while logging in.
        cause = str(error) or type(error).__name__
        raise AdjutantError(f"The connector {name} cannot start: {cause}. Check its entry in {file}.") from error
    if token or trusts_any_caller(plain):
        return Guarded(channel, settings, token and str(token))
    return channel
