"""Starting a project for another field."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from adjutant.datafiles import STARTER
from adjutant.errors import AdjutantError
from adjutant.settings import BUNDLED_PROJECT

app = typer.Typer()


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write a Rasa project that holds only what is its own, to make an assistant for another field."""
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
        f"  cd {shlex.quote(str(folder))}\n"
        '  export ADJUTANT_HOME="$PWD/home"\n'
        "  adjutant import YOUR_FILES\n"
        "  adjutant serve"
    )


def _files() -> Iterator[tuple[Path, bytes]]:
    for name in ("actions/__init__.py", "credentials.yml", "endpoints.yml"):
        yield Path(name), (BUNDLED_PROJECT / name).read_bytes()
    for path in (STARTER / "project").rglob("*.*"):
        if "__pycache__" not in path.parts:
            yield path.relative_to(STARTER / "project"), path.read_bytes()
    # The home folder holds users' conversations.
    yield Path(".gitignore"), b"/home/\n/models/\n/results/\n/.rasa/\n__pycache__/\n"
