"""Where the pretrained models come from: the hub at a pinned revision, another model of the hub, or a folder."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from adjutant.errors import AdjutantError
from adjutant.settings import Settings

SOURCE_FILES = ("config.json", "model.safetensors", "sentencepiece.bpe.model")
POOLING_FILE = "1_Pooling/config.json"  # where sentence-transformers says how an encoder's tokens become one vector
_HUB = "hub"


@dataclass(frozen=True)
class Role:
    """A job that a neural model does, and the model that does it unless the settings name another."""

    name: str
    repository: str
    revision: str
    files: tuple[str, ...] = SOURCE_FILES
    megabytes: int = 480

    def chosen(self, settings: Settings) -> str:
        """`off`, `hub`, `hub:OWNER/NAME` or a folder. By default the encoder comes from where the reranker does."""
        if self.name == "reranker":
            return settings.reranker
        if settings.encoder or settings.reranker == "off":
            return settings.encoder or "off"
        if settings.reranker.partition(":")[0] == _HUB:
            return _HUB
        beside = Path(settings.reranker) / self.name
        return str(beside) if beside.is_dir() else "off"

    @property
    def ways_on(self) -> str:
        setting = f"ADJUTANT_{self.name.upper()}"
        return (
            f"Either set {setting} to a folder that holds {', '.join(self.files)} from "
            f"https://huggingface.co/{self.repository}, "
            f"or set {setting}=off to run without it and answer fewer questions."
        )


RERANKER = Role("reranker", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825")
ENCODER = Role(
    "encoder", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)


def source_folder(role: Role, chosen: str) -> Path:
    """The model's files, downloaded if need be."""
    origin, _, named = chosen.partition(":")
    if origin != _HUB:
        folder = Path(chosen)
        if missing := [name for name in role.files if not (folder / name).is_file()]:
            raise AdjutantError(f"The {role.name}'s folder {folder} lacks {', '.join(missing)}. {role.ways_on}")
        return folder
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    repository, _, revision = named.partition("@") if named else (role.repository, "", role.revision)
    size = "" if named else f" of {role.megabytes} MB"
    print(f"Preparing the {role.name}, {repository} (a download{size}, unless cached)", file=sys.stderr)
    # The smallest first, so that a model of another kind is refused before its weights are fetched.
    names = [
        *sorted(role.files, key=lambda name: name.endswith(".safetensors")),
        *[POOLING_FILE] * (bool(named) and role is ENCODER),
    ]
    for name in names:
        try:
            path = Path(hf_hub_download(repository, name, revision=revision or None))
        except Exception as error:  # the hub's client raises the errors of whichever HTTP library it is built on
            absent = isinstance(error, EntryNotFoundError) and not isinstance(error, LocalEntryNotFoundError)
            if name == POOLING_FILE and absent:
                break
            cause = f"{repository}, {name}: {type(error).__name__}"
            raise AdjutantError(f"The {role.name} could not be fetched ({cause}). {role.ways_on}") from error
        folder = path.parents[name.count("/")]
    return folder


def save_source(role: Role, target: Path) -> None:
    """Download the pinned model's files into a folder, for a machine with no network."""
    source = source_folder(role, _HUB)
    try:
        target.mkdir(parents=True, exist_ok=True)
        for name in role.files:
            shutil.copyfile(source / name, target / name)
    except OSError as error:
        raise AdjutantError(f"{target} cannot be written: {error.strerror}. It needs {role.megabytes} MB.") from error
