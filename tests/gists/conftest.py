import pytest

from adjutant.gists import endpoint
from adjutant.gists.settings import GistSettings
from tests.gists.stand_in import DORM, Model
from tests.loopback import serving
from tests.search.stocking import stock


@pytest.fixture
def model(settings, monkeypatch):
    """The stand-in, named in the environment."""
    monkeypatch.setattr(endpoint, "PAUSES", (0, 0, 0))
    with serving(model := Model()) as url:
        monkeypatch.setenv("ADJUTANT_GISTS_URL", url)
        monkeypatch.setenv("ADJUTANT_GISTS_MODEL", "stand-in")
        yield model
        model.released.set()


@pytest.fixture
def dorm(model, tmp_path):
    """Settings with one document. The project has no gists of its own, which would only be slow to read."""
    settings = GistSettings.load(tmp_path)
    stock(settings, DORM, "宿舍規約")
    return settings
