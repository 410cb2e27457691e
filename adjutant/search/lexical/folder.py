"""The segments in the home folder: finding those of an edition, adding what they lack, and deleting the rest."""

import logging
import secrets
import shutil
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from adjutant.errors import AdjutantError
from adjutant.locks import file_lock
from adjutant.search.lexical.embedded import EmbeddedIndex
from adjutant.search.lexical.plan import Sizes, Source, Stamp, cover, smallest
from adjutant.search.lexical.segment import Damaged, Segment, sizes_in

logger = logging.getLogger(__name__)

# An edition shares most of its segments with the one before, which need not be read and checked again.
_open: WeakValueDictionary[Path, Segment] = WeakValueDictionary()


class IndexFolder:
    """For one edition, whose documents have these `stamps`. It uses segments that this `code` and `gists` made."""

    def __init__(self, root: Path, code: str, gists: str, stamps: Mapping[int, Stamp]) -> None:
        self._root, self._code, self._prefix = root, code, f"{code}-{gists}-"
        self._stamps = stamps
        self._ids = {stamp: document_id for document_id, stamp in stamps.items()}
        self._listings: dict[str, Sizes] = {}  # by name: a segment never changes, and a large one lists thousands

    def open(self, source: Source) -> EmbeddedIndex:
        """What is missing or damaged is built first."""
        # Without the lock, so that answering never waits for an import to finish the next edition.
        with suppress(Damaged):
            if not self._missing(chosen := self._chosen()):
                return self._index(chosen)
        with self._writing():
            self._intact(self._chosen())
            return self._index(self._completed(source))

    def complete(self, source: Source) -> None:
        """Index the documents that no segment has. The segments that stay as they are, are not read."""
        with self._writing():
            self._completed(source)

    def drop_unused(self) -> None:
        with self._writing():
            self._keep_only(self._chosen())

    def erase_other_documents(self) -> None:
        with self._writing():
            chosen = self._chosen()
            mixed = {name: used for name, used in chosen.items() if len(used) < len(self._sizes(name))}
            self._keep_only([*(chosen.keys() - mixed.keys()), *(self._join({name: mixed[name]}) for name in mixed)])

    def _chosen(self) -> dict[str, Sizes]:
        names = (folder.name for folder in self._root.glob(f"{self._prefix}*") if not folder.suffix)
        return cover({name: self._sizes(name) for name in names}, self._ids)

    def _sizes(self, name: str) -> Sizes:
        if name not in self._listings:
            self._listings[name] = sizes_in(self._root / name)
        return self._listings[name]

    def _missing(self, chosen: Mapping[str, Sizes]) -> list[int]:
        held = {stamp for used in chosen.values() for stamp in used}
        return [document_id for stamp, document_id in self._ids.items() if stamp not in held]

    def _completed(self, source: Source) -> dict[str, Sizes]:
        if not (missing := self._missing(chosen := self._chosen())):
            return chosen
        for folder in self._folders():
            if not folder.name.startswith(self._code):
                shutil.rmtree(folder, ignore_errors=True)
        added = Segment.of(source(missing), self._stamps)
        chosen[self._save(added)] = added.sizes
        # A segment that is mostly of documents that have gone is slower to search than to make again.
        stale = [name for name, used in chosen.items() if 2 * len(used) < len(self._sizes(name))]
        if len(names := {*smallest(chosen), *stale}) > 1:
            self._join({name: chosen[name] for name in names})
        # Not `chosen`: whoever opens the edition later must come to the same segments.
        return self._chosen()

    def _index(self, chosen: Mapping[str, Sizes]) -> EmbeddedIndex:
        return EmbeddedIndex([(self._load(name), {s: self._ids[s] for s in used}) for name, used in chosen.items()])

    def _load(self, name: str) -> Segment:
        folder = self._root / name
        segment = _open[folder] = _open.get(folder) or Segment.load(folder)
        return segment

    def _join(self, parts: Mapping[str, Sizes]) -> str:
        return self._save(Segment.joined(self._intact(parts)))

    def _intact(self, parts: Mapping[str, Sizes]) -> list[tuple[Segment, Sizes]]:
        """The others are deleted, so their documents are indexed again when the edition is next opened."""
        intact = []
        for name, used in parts.items():
            try:
                intact.append((self._load(name), used))
            except Damaged:
                logger.warning("The search index in %s is damaged, and is being rebuilt.", self._root / name)
                shutil.rmtree(self._root / name)
        return intact

    def _save(self, segment: Segment) -> str:
        folder = self._root / f"{self._prefix}{secrets.token_hex(6)}"
        draft = folder.with_suffix(".draft")
        try:
            segment.save(draft)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return folder.name

    def _folders(self) -> list[Path]:
        return [path for path in self._root.iterdir() if path.is_dir()]

    def _keep_only(self, names: Container[str]) -> None:
        # Files that an assistant has open outlive their names, so it is not disturbed.
        for folder in self._folders():
            if folder.name not in names:
                shutil.rmtree(folder)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self._root.mkdir(exist_ok=True)
            with file_lock(self._root / "building.lock"):
                yield
        except (OSError, Damaged) as error:
            raise AdjutantError(
                f"The search index could not be written ({error}), and the library is as it was. "
                f"Check the free disk space in {self._root}, then try again."
            ) from error
