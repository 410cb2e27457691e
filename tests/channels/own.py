"""A developer's connector, which the tests copy into their project. Importing it also points the connectors whose
services have fixed addresses at the stand-in, so it is first in credentials.yml.
"""

import asyncio
import os
from functools import partial
from pathlib import Path

import requests
from rasa.core.channels import InputChannel, OutputChannel, UserMessage, botframework, webexteams
from sanic import Blueprint, response
from twilio.rest import Client

from adjutant.server.speech.listener import Listener
from adjutant.speech.heard import NoWordsError
from tests.spoken import heard

STAND_IN = os.environ["OTHERS_STAND_IN"]
botframework.MICROSOFT_OPEN_ID_URI = f"{STAND_IN}/microsoft/openid"
botframework.MICROSOFT_OAUTH2_URL = f"{STAND_IN}/microsoft"
webexteams.WebexTeamsAPI = partial(webexteams.WebexTeamsAPI, base_url=f"{STAND_IN}/webex/")
Client.get_hostname = lambda _client, uri: uri.replace("https://api.twilio.com", f"{STAND_IN}/twilio")


async def recognise(audio):
    """A recording is its own text, after a line with the name of a file to wait for, if any."""
    awaited, _, text = audio.decode().rpartition("\n")
    while awaited and not Path(awaited).exists():
        await asyncio.sleep(0.05)
    if not text.strip():
        raise NoWordsError("silence")
    return heard(text)


class OwnOutput(OutputChannel):
    def __init__(self, url):
        self.url = url

    async def send_text_message(self, recipient_id, text, **kwargs):
        requests.post(self.url, json={"to": recipient_id, "text": text})


class WithButtons(OwnOutput):
    async def send_text_with_buttons(self, recipient_id, text, buttons, **kwargs):
        requests.post(self.url, json={"to": recipient_id, "text": text, "buttons": buttons})


class OwnInput(InputChannel):
    """It has a queue and a task that belong to the loop on which it started."""

    def __init__(self, url):
        self.url = url

    @classmethod
    def name(cls):
        return "own"

    @classmethod
    def from_credentials(cls, credentials):
        return cls(credentials["url"])

    def get_output_channel(self):
        return OwnOutput(self.url)

    def blueprint(self, on_new_message):
        routes, queue = Blueprint("own"), asyncio.Queue()

        async def work():
            while True:
                await on_new_message(await queue.get())

        @routes.after_server_start
        async def start(_app, loop):
            self.working = loop.create_task(work())

        @routes.post("/webhook")
        async def receive(request):
            output = (WithButtons if request.json.get("buttons") else OwnOutput)(self.url)
            message = UserMessage(request.json["text"], output, request.json.get("from"), input_channel="own")
            await (queue.put(message) if request.json.get("queued") else on_new_message(message))
            return response.text("ok")

        @routes.post("/hearing")
        async def hearing(request):
            """Lets one server be tried with speech on and off."""
            request.app.ctx.gate.listener = Listener(recognise) if request.json else None
            return response.text("ok")

        return routes
