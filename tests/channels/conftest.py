import random
import shutil
import uuid

import pytest
import yaml

from tests.channels.stand_ins import Line, StandIn, Telegram
from tests.running import ECHO, Server

# The echo project's action, able also to say more than a user may type.
LONG = """        elif order == "long":
            reply = Reply.plain("chat", "規定如下。" * int(rest), (Option("甲", "#0000000a"),))
"""


@pytest.fixture(scope="session")
def line():
    with Line() as stand_in:
        yield stand_in


@pytest.fixture(scope="session")
def telegram():
    with Telegram() as stand_in:
        yield stand_in


@pytest.fixture(scope="session")
def callback():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture(scope="session")
def project_with(tmp_path_factory):
    def copy(credentials):
        project = shutil.copytree(ECHO, tmp_path_factory.mktemp("channels") / "project")
        (project / "credentials.yml").write_text(yaml.safe_dump(credentials))
        actions = project / "actions" / "actions.py"
        marker = '        elif order == "clarify":\n'
        actions.write_text(actions.read_text().replace(marker, LONG + marker))
        return project

    return copy


@pytest.fixture(scope="session")
def project(project_with, line, telegram, callback):
    webhook = "https://assistant.example/webhooks/telegram/webhook"
    return project_with(
        {
            "rest": None,
            "line": {"channel_secret": line.SECRET, "channel_access_token": line.TOKEN, "api_url": line.url},
            "telegram": {
                "access_token": telegram.TOKEN,
                "verify": "rules_bot",
                "webhook_url": webhook,
                "api_url": telegram.url,
            },
            "socketio": {"session_persistence": True},
            "callback": {"url": callback.url},
            "twilio_voice": {"webhook_token": "a-long-token-for-tests"},
            "slack": {"slack_token": "unused", "slack_signing_secret": "unused", "proxy": callback.url},
        }
    )


@pytest.fixture(scope="session")
def served(project):
    """One server with every connector on, each of them pointed at a stand-in."""
    with Server(project.with_name("home"), project, {"ADJUTANT_ORIGINS": "https://listed.example"}, True) as running:
        yield running


@pytest.fixture
def user():
    return f"U{uuid.uuid4().hex}"


@pytest.fixture
def number():
    return random.randrange(10**9, 10**10)
