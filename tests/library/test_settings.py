from pathlib import Path

import pytest

from adjutant.errors import AdjutantError
from adjutant.settings import BUNDLED_PROJECT, Settings


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("ADJUTANT_PROJECT=~", "project", Path.home()),
        ("ADJUTANT_SEARCH_CA_FILE=~/ca.pem", "search_ca_file", Path.home() / "ca.pem"),
        ("ADJUTANT_PROJECT=", "project", BUNDLED_PROJECT),
        ("ADJUTANT_SEARCH_CA_FILE=", "search_ca_file", None),
        ("ADJUTANT_RERANKER=", "reranker", "hub"),
        ("ADJUTANT_SPEECH=", "speech", False),
        ("ADJUTANT_KEEP_VERSIONS_DAYS=", "keep_versions_days", 30),
        ("ADJUTANT_DATABASE_URL=postgresql://a:b${c}d@host/e", "database_url", "postgresql://a:b${c}d@host/e"),
        ("adjutant_recipe=bm25", "recipe", "bm25"),
        ("ADJUTANT_SEARCH_INDEX=written", "search_index", "exported"),
    ],
)
def test_a_line_of_the_file(settings, monkeypatch, line, field, value):
    monkeypatch.chdir(settings.home)
    monkeypatch.setenv("ADJUTANT_SEARCH_INDEX", "exported")
    (settings.home / "settings.env").write_text(line, "utf-8-sig")
    assert getattr(Settings.load(), field) == value


def test_a_file_that_is_not_utf_8_is_named(settings):
    (settings.home / "settings.env").write_text("# 設定", "cp950")
    with pytest.raises(AdjutantError, match=r"settings\.env is not text in UTF-8"):
        Settings.load()


def test_a_project_that_is_not_there_is_named(settings):
    with pytest.raises(AdjutantError, match="mistyped is not a folder"):
        Settings.load(settings.home / "mistyped")
