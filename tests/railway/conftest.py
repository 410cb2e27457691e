import sys

import pytest

from tests.support import ROOT

# Last, so that `actions` is still the regulations project's.
sys.path.append(str(ROOT / "examples" / "railway"))


@pytest.fixture
def thursday(monkeypatch):
    monkeypatch.setenv("RAILWAY_NOW", "2026-01-01T10:00")
    monkeypatch.delenv("RAILWAY_DATA", raising=False)
