"""Commands that look after an installation."""

from pathlib import Path
from typing import Annotated

import typer

from adjutant.settings import Settings

app = typer.Typer()


@app.command()
def backup(
    path: Annotated[Path, typer.Argument(help="A new file, or a folder to put a dated one in.")] = Path(),
) -> None:
    """Save the documents, own answers and conversations to one file. The assistant may be running."""
    from adjutant.search.publishing import expire_versions
    from adjutant.server.backups.backups import back_up, dated_name

    file = path / dated_name("adjutant") if path.is_dir() else path
    settings = Settings.load()
    expire_versions(settings)
    back_up(settings, file)
    print(f"Saved {file}. It holds users' conversations, so keep it private.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that `adjutant backup` wrote.")]) -> None:
    """Replace the documents, own answers and conversations with a backup's. The assistant may be running."""
    from adjutant.server.backups import backups

    restored = backups.restore(Settings.load(), file)
    print(f"Restored {file}. What it replaced is in {restored.before}; delete that once you no longer need it.")
    if not restored.verified:
        print("This backup is from Adjutant 0.2 or earlier and has no checksums, so a changed row would not be seen.")


@app.command()
def fetch_reranker(folder: Annotated[Path, typer.Argument(help="The folder to put the files in.")]) -> None:
    """Download the reranker and the encoder, to carry to a machine with no network and name in ADJUTANT_RERANKER."""
    from adjutant.neural.sources import ENCODER, RERANKER, save_source

    save_source(RERANKER, folder)
    save_source(ENCODER, folder / ENCODER.name)
    print(f"Saved the reranker and the encoder in {folder}.")


@app.command()
def fetch_speech(folder: Annotated[Path, typer.Argument(help="The folder to put the files in.")]) -> None:
    """Download the speech model, to carry to a machine with no network and name in ADJUTANT_SPEECH_MODEL."""
    from adjutant.neural.sources import save_source
    from adjutant.speech.model import WHISPER

    save_source(WHISPER, folder)
    print(f"Saved the speech model in {folder}.")
