import traceback

import pytest

from adjutant.errors import AdjutantError
from adjutant.storage.database import open_database


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://clerk:hunter2/adjutant",
        "mysql://clerk:hunter2@127.0.0.1:9/a",
        "postgres://a:hunter2@127.0.0.1:9",
        "hunter2",
    ],
)
def test_a_url_that_cannot_be_used_is_refused_with_its_form_and_without_its_password(settings, url):
    with pytest.raises(AdjutantError, match="postgresql://USER") as refusal:
        open_database(settings.copy(update={"database_url": url}))
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))
