"""Commands for the segmenter."""

from typing import Annotated

import typer

from adjutant.cli.serving import Project
from adjutant.settings import Settings

app = typer.Typer()


@app.command("download-ckip")
def download_ckip(
    url: Annotated[str | None, typer.Option(help="A mirror of CkipTagger's data.zip.")] = None,
    project: Project = None,
) -> None:
    """Download the CKIP segmenter's model (2 GB, GPL-3.0) to config.yml's ckip_folder, or else to the home folder."""
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    from adjutant.understanding.segmenters import SegmenterChoice, ckip

    settings = Settings.load(project)
    choice = SegmenterChoice.configured(settings.project)
    folder = choice.folder(settings)
    if not ckip.holds_model(folder):
        with Progress("Fetching and unpacking", BarColumn(), DownloadColumn(), TimeRemainingColumn()) as bar:
            task = bar.add_task("", total=None)
            ckip.download_model(
                url or ckip.MODEL_URL, folder, lambda done, size: bar.update(task, completed=done, total=size)
            )
    typer.echo(f"The CKIP model is in {folder}.")
    if choice.segmenter != "ckip":
        typer.echo(f"To use it, set 'segmenter: ckip' in {settings.project / 'config.yml'}.")
