"""The connectors that a project's credentials.yml turns on."""

from rasa.core.channels.channel import InputChannel
from rasa.core.run import create_http_input_channels

from adjutant.server.context import Context


def load_channels(context: Context) -> list[InputChannel]:
    file = context.settings.project / "credentials.yml"
    return list(
        create_http_input_channels(None, str(file)) if file.exists() else create_http_input_channels("rest", None)
    )
