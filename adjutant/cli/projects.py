"""Starting a project for another field."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from adjutant.datafiles import read_yaml
from adjutant.errors import AdjutantError
from adjutant.settings import BUNDLED_PROJECT

app = typer.Typer()

_STARTER = Path(__file__).resolve().parents[1] / "starter"


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write a Rasa project with neutral data, to make an assistant for another field."""
    files = dict(_files())
    try:
        if folder.exists() and any(child.name not in (".git", ".venv") for child in folder.iterdir()):
            raise AdjutantError(f"{folder} is not empty, so nothing was written. Name a new folder.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise AdjutantError(f"{folder} cannot be written ({error.strerror}). Name another folder.") from error
    print(
        f"Wrote a project in {folder}. Its library is the one in ADJUTANT_HOME, so give it a home of its own:\n"
        f"  cd {folder}\n"
        '  export ADJUTANT_HOME="$PWD/home"\n'
        "  adjutant import YOUR_FILES\n"
        "  adjutant serve"
    )


def _files() -> Iterator[tuple[Path, bytes]]:
    for pattern, edits in read_yaml(_STARTER / "taken.yml").items():
        for path in BUNDLED_PROJECT.glob(pattern):
            text = path.read_text("utf-8")
            for particular, neutral in edits.items():
                text = re.sub(particular, neutral, text)
            yield path.relative_to(BUNDLED_PROJECT), text.encode()
    for path in (_STARTER / "data").rglob("*.*"):
        yield path.relative_to(_STARTER), path.read_bytes()
    # The home folder holds users' conversations.
    yield Path(".gitignore"), b"/home/\n/models/\n/.rasa/\n__pycache__/\n"
