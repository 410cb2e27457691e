"""The index on Elasticsearch or OpenSearch. Terms are sent ready-made, so no analysis plugin is needed."""

import json
import logging
import math
import re
import threading
import uuid
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from adjutant.errors import AdjutantError
from adjutant.library.store import Edition
from adjutant.search.index import FIELDS, K1, Entry, Found, Key
from adjutant.search.lexical.connection import Connection, SearchServerError
from adjutant.search.lexical.plan import Sizes, Source, Stamp, cover, smallest

_BUILD_SECONDS = 300.0
_BATCH_CHARACTERS = 1_500_000
_MOST_SEGMENTS = 100
# BM25's statistics are otherwise those of each shard.
_AS_ONE = {"search_type": "dfs_query_then_fetch"}
_MOST_TERMS = 1000  # servers refuse a query of over 1,024 clauses
# Every server's own similarity is BM25 with our k1 and b.
_TERMS = {"type": "text", "analyzer": "whitespace", "index_options": "freqs"}

logger = logging.getLogger(__name__)


class RemoteIndex:
    """An edition's segments, each an index, under the alias `{prefix}-{token}-{kind}`.

    That alias appears only when all of them are complete. So does `prefix`, which follows the newest edition.
    `kind` tells what made the entries.
    """

    def __init__(
        self,
        connection: Connection,
        prefix: str,
        edition: Edition,
        kind: str,
        stamps: Mapping[int, Stamp],
        source: Source,
    ) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,100}", prefix):
            raise AdjutantError(f"ADJUTANT_SEARCH_INDEX, {prefix}, may hold only lower-case letters, digits and _ . -")
        self._connection, self._prefix, self._kind, self._source = connection, prefix, kind, source
        self._family, self._edition = f"{prefix}-{edition.lineage}", f"{prefix}-{edition.token}"
        self._alias = f"{self._edition}-{kind}"
        # An entry's key holds its document's id, so a copy under another id cannot share it.
        self._stamps = {document_id: f"{document_id}-{stamp[:10]}" for document_id, stamp in stamps.items()}
        self._segments = 0
        self._rebuilding = threading.Lock()

    def ensure(self) -> None:
        remnants, finished = self._listed()
        if self._is_built(remnants, finished):
            return
        kept = self._reusable(finished)
        index = f"{self._alias}-{uuid.uuid4().hex[:8]}"
        self._connection.request("PUT", f"/{index}", _definition(self._connection.serverless), _BUILD_SECONDS)
        try:
            sizes = self._send(index, self._stamps.keys() - self._ids_in(kept.values()))
            small = [kept.pop(name) for name in smallest(kept, sum(sizes.values()) + 1)]
            sizes += self._send(index, self._ids_in(small))
            self._finish(index, sizes)
            self._swap(index, kept, remnants)
            self._segments = len(kept) + 1
        except BaseException:
            # Another instance may have finished the same index first; or the swap went through and its reply was lost.
            with suppress(SearchServerError):
                if not self._connection.request("GET", f"/{index}/_alias")[index]["aliases"]:
                    self._connection.request("DELETE", f"/{index}")
                if self._is_built(*self._listed()):
                    return
            raise

    def remove_others(self) -> None:
        """Delete this library's indexes that the edition does not use, and the aliases of its other editions."""
        for index, aliases in self._aliases(self._family).items():
            if not any(name.startswith(self._edition) for name in (index, *aliases)):
                self._connection.request("DELETE", f"/{index}", seconds=_BUILD_SECONDS)
            elif old := [name for name in aliases if name != self._prefix and not name.startswith(self._edition)]:
                self._connection.request("DELETE", f"/{index}/_alias/{','.join(old)}", seconds=_BUILD_SECONDS)

    def search(self, weights: Mapping[str, float], limit: int) -> Found:
        heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_TERMS]
        bodies = [_best(field, {t: weights[t] for t in heaviest if weights[t] > 0}, limit) for field in FIELDS]
        try:
            *fields, unit, counts = self._ask([*bodies, _best("unit", {"1": 1}, _MOST_SEGMENTS), _counts(heaviest)])
            # An alias stays while any of its indexes does, and the rest would pass for the whole library.
            if len(units := unit["hits"]["hits"]) != self._segments:
                raise self._unsearchable("a part of it is missing", 404)
        except SearchServerError as error:
            if error.status == 404 and self._rebuilding.acquire(blocking=False):
                threading.Thread(target=self._rebuild, daemon=True).start()
            raise
        scale = _unit_score(len(units)) / units[0]["_score"]
        hits = {
            field: {Key(*map(int, hit["_id"].split(".")[1:])): hit["_score"] * scale for hit in reply["hits"]["hits"]}
            for field, reply in zip(FIELDS, fields, strict=True)
        }
        articles, *holding = (bucket["doc_count"] for bucket in counts["aggregations"]["counts"]["buckets"])
        return Found(hits, dict.fromkeys(weights, 0) | dict(zip(heaviest, holding, strict=True)), articles)

    def _ask(self, bodies: list[dict[str, Any]]) -> list[dict[str, Any]]:
        timeout = {"timeout": f"{self._connection.answer_seconds:.0f}s"}
        lines = "".join(_lines(_AS_ONE, body | timeout) for body in bodies)
        replies: list[dict[str, Any]] = self._connection.request("POST", f"/{self._alias}/_msearch", lines)["responses"]
        for reply in replies:
            # Part of the results would be a wrong answer given confidently.
            if "error" in reply or reply["timed_out"] or reply["_shards"]["failed"]:
                raise self._unsearchable(reply.get("error", {}).get("type", "incomplete results"), reply.get("status"))
        return replies

    def _unsearchable(self, cause: str, status: int | None) -> SearchServerError:
        advice = "It is being rebuilt." if status == 404 else "Check the server's health."
        where = f"{self._alias} at {self._connection.address}"
        return SearchServerError(f"The index {where} cannot be searched ({cause}). {advice}", status)

    def _rebuild(self) -> None:
        try:
            self.ensure()
        except AdjutantError as error:
            logger.error("The lost index could not be rebuilt: %s", error)
        finally:
            self._rebuilding.release()

    def _aliases(self, beginning: str) -> dict[str, list[str]]:
        return {
            name: list(it["aliases"]) for name, it in self._connection.request("GET", f"/{beginning}*/_alias").items()
        }

    def _listed(self) -> tuple[list[str], dict[str, Sizes]]:
        """The edition's own segments; and all of this library and kind that some edition has used, and so are whole."""
        aliases = self._aliases(self._family)
        mappings = self._connection.request("GET", f"/{self._family}*-{self._kind}-*/_mapping", seconds=_BUILD_SECONDS)
        used = {name: it["mappings"].get("_meta", {}) for name, it in mappings.items() if aliases.get(name)}
        own = [name for name, its in aliases.items() if self._alias in its]
        return own, {name: meta.get("sizes", {}) for name, meta in used.items()}

    def _is_built(self, own: Collection[str], finished: Mapping[str, Sizes]) -> bool:
        if not own or self._ids_in(finished.get(name, {}) for name in own) != self._stamps.keys():
            return False
        self._segments = len(own)
        return True

    def _reusable(self, finished: Mapping[str, Sizes]) -> dict[str, Sizes]:
        """Only whole segments, because a server counts every entry of an index in BM25's statistics."""
        wanted = set(self._stamps.values())
        return {name: used for name, used in cover(finished, wanted).items() if len(used) == len(finished[name])}

    def _ids_in(self, segments: Iterable[Sizes]) -> set[int]:
        held = {stamp for sizes in segments for stamp in sizes}
        return {document_id for document_id, stamp in self._stamps.items() if stamp in held}

    def _send(self, index: str, document_ids: Collection[int]) -> Counter[Stamp]:
        sizes: Counter[Stamp] = Counter()

        def counted() -> Iterator[Entry]:
            for entry in self._source(document_ids):
                sizes[self._stamps[entry.key.document_id]] += 1
                yield entry

        for batch in _batches(counted()):
            reply = self._connection.request("POST", f"/{index}/_bulk", "".join(batch), _BUILD_SECONDS)
            failures = [item["index"] for item in reply["items"] if item["index"]["status"] >= 300]
            if failures:
                raise SearchServerError(
                    f"The search server at {self._connection.address} rejected {len(failures)} of {len(batch)} entries "
                    f"({failures[0].get('error')}). Check its load and its free disk space, and try again."
                )
        return sizes

    def _finish(self, index: str, sizes: Sizes) -> None:
        self._connection.request("PUT", f"/{index}/_doc/unit", {"unit": "1"}, _BUILD_SECONDS)
        self._connection.request("PUT", f"/{index}/_mapping", {"_meta": {"sizes": sizes}}, _BUILD_SECONDS)
        self._connection.request("POST", f"/{index}/_refresh", seconds=_BUILD_SECONDS)
        # An index that is deleted meanwhile is silently created again by the next batch.
        sent = sum(sizes.values()) + 1
        if (held := self._connection.request("GET", f"/{index}/_count", seconds=_BUILD_SECONDS)["count"]) != sent:
            raise SearchServerError(f"The search server holds {held} of the {sent} entries sent to {index}. Try again.")

    def _swap(self, index: str, kept: Collection[str], remnants: Collection[str]) -> None:
        """`remnants` have the alias already: the server has lost another of its segments."""
        before = [name for name, aliases in self._aliases(f"{self._prefix}-").items() if self._prefix in aliases]
        actions: list[dict[str, Any]] = [
            {"remove": {"index": n, "alias": self._prefix}} for n in before if n not in kept
        ]
        actions += [{"remove": {"index": name, "alias": self._alias}} for name in remnants if name not in kept]
        actions += [{"add": {"index": name, "alias": self._prefix}} for name in (index, *kept)]
        actions += [{"add": {"index": name, "alias": self._alias, "is_write_index": False}} for name in kept]
        # An alias has one write index at most, so of two instances that build at once only one succeeds.
        actions.append({"add": {"index": index, "alias": self._alias, "is_write_index": True}})
        self._connection.request("POST", "/_aliases", {"actions": actions}, _BUILD_SECONDS)


def _definition(serverless: bool) -> dict[str, Any]:
    mappings = {"dynamic": "strict", "properties": dict.fromkeys((*FIELDS, "unit"), _TERMS)}
    # Elastic Serverless decides the rest for itself, and refuses to be told.
    if serverless:
        return {"mappings": mappings}
    settings = {"number_of_shards": 1, "auto_expand_replicas": "0-1"}
    return {"settings": settings, "mappings": mappings | {"_source": {"enabled": False}}}


def _unit_score(segments: int) -> float:
    """Some servers multiply BM25 by k1 + 1 and some do not. An entry whose score is known tells which."""
    return math.log(1 + 0.5 / (segments + 0.5)) / (1 + K1)


def _lines(*values: dict[str, Any]) -> str:
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def _batches(entries: Iterable[Entry]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for field, key, terms in entries:
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(_lines({"index": {"_id": ".".join((field, *map(str, key)))}}, {field: " ".join(terms)}))
        size += len(batch[-1])
    if batch:
        yield batch


def _best(field: str, weights: Mapping[str, float], limit: int) -> dict[str, Any]:
    should = [{"term": {field: {"value": term, "boost": float(weight)}}} for term, weight in weights.items()]
    query = {"bool": {"should": should}} if should else {"match_none": {}}
    return {"size": limit, "track_total_hits": False, "_source": False, "query": query}


def _counts(terms: list[str]) -> dict[str, Any]:
    filters = [{"exists": {"field": "article"}}, *({"term": {"article": term}} for term in terms)]
    return {"size": 0, "track_total_hits": False, "aggs": {"counts": {"filters": {"filters": filters}}}}
