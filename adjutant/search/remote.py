"""The index on Elasticsearch or OpenSearch. Terms are sent ready-made, so no analysis plugin is needed."""

import json
import logging
import math
import re
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from adjutant.errors import AdjutantError
from adjutant.search.connection import ANSWER_SECONDS, Connection, SearchServerError
from adjutant.search.index import FIELDS, K1, B, Entry, Found, Key

_BUILD_SECONDS = 300.0
_BATCH_CHARACTERS = 1_500_000
_MOST_TERMS = 1000  # servers refuse a query of over 1,024 clauses
_TERMS = {"type": "text", "analyzer": "whitespace", "index_options": "freqs", "similarity": "adjutant"}
_DEFINITION = {
    "settings": {
        # BM25's statistics are per shard.
        "number_of_shards": 1,
        "auto_expand_replicas": "0-1",
        "similarity": {"adjutant": {"type": "BM25", "k1": K1, "b": B}},
    },
    "mappings": {
        "dynamic": "strict",
        "_source": {"enabled": False},
        "properties": dict.fromkeys((*FIELDS, "unit"), _TERMS),
    },
}
# Some servers multiply BM25 by k1 + 1 and some do not. One entry whose score is known tells which.
_UNIT_SCORE = math.log(4 / 3) / (1 + K1)

logger = logging.getLogger(__name__)


class RemoteIndex:
    """`name` is an alias that appears only when its index is complete. So does `prefix`, which follows the newest.

    Searching goes through `name`, because its keys belong to one edition of the library.
    """

    def __init__(self, connection: Connection, prefix: str, name: str, entries: Callable[[], Iterable[Entry]]) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,100}", prefix):
            raise AdjutantError(f"ADJUTANT_SEARCH_INDEX, {prefix}, may hold only lower-case letters, digits and _ . -")
        self._connection = connection
        self._prefix = prefix
        self._alias = f"{prefix}-{name}"
        self._entries = entries
        self._rebuilding = threading.Lock()

    def ensure(self) -> None:
        if self._is_built():
            return
        index = f"{self._alias}-{uuid.uuid4().hex[:8]}"
        self._connection.request("PUT", f"/{index}", _DEFINITION, _BUILD_SECONDS)
        try:
            self._fill(index)
            self._swap(index)
        except BaseException:
            # Another instance may have finished the same index first; or the swap went through and its reply was lost.
            with suppress(SearchServerError):
                if not self._connection.request("GET", f"/{index}/_alias")[index]["aliases"]:
                    self._connection.request("DELETE", f"/{index}")
                if self._is_built():
                    return
            raise

    def remove_others(self, family: str, keep: str) -> None:
        """Delete the indexes whose names begin with `family` and not with `keep`."""
        for index in self._connection.request("GET", f"/{self._prefix}-{family}*/_alias"):
            if not index.startswith(f"{self._prefix}-{keep}"):
                self._connection.request("DELETE", f"/{index}", seconds=_BUILD_SECONDS)

    def search(self, weights: Mapping[str, float], limit: int) -> Found:
        heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_TERMS]
        bodies = [_best(field, {t: weights[t] for t in heaviest if weights[t] > 0}, limit) for field in FIELDS]
        try:
            *fields, unit, counts = self._ask([*bodies, _best("unit", {"1": 1}, 1), _counts(heaviest)])
        except SearchServerError as error:
            if error.status == 404 and self._rebuilding.acquire(blocking=False):
                threading.Thread(target=self._rebuild, daemon=True).start()
            raise
        scale = _UNIT_SCORE / unit["hits"]["hits"][0]["_score"]
        hits = {
            field: {Key(*map(int, hit["_id"].split(".")[1:])): hit["_score"] * scale for hit in reply["hits"]["hits"]}
            for field, reply in zip(FIELDS, fields, strict=True)
        }
        articles, *holding = (bucket["doc_count"] for bucket in counts["aggregations"]["counts"]["buckets"])
        return Found(hits, dict.fromkeys(weights, 0) | dict(zip(heaviest, holding, strict=True)), articles)

    def _ask(self, bodies: list[dict[str, Any]]) -> list[dict[str, Any]]:
        lines = "".join(_lines({}, body | {"timeout": f"{ANSWER_SECONDS:.0f}s"}) for body in bodies)
        replies: list[dict[str, Any]] = self._connection.request("POST", f"/{self._alias}/_msearch", lines)["responses"]
        for reply in replies:
            # Part of the results would be a wrong answer given confidently.
            if "error" in reply or reply["timed_out"] or reply["_shards"]["failed"]:
                cause = reply.get("error", {}).get("type", "incomplete results")
                advice = "It is being rebuilt." if reply.get("status") == 404 else "Check the server's health."
                message = (
                    f"The index {self._alias} at {self._connection.address} cannot be searched ({cause}). {advice}"
                )
                raise SearchServerError(message, reply.get("status"))
        return replies

    def _rebuild(self) -> None:
        try:
            self.ensure()
        except AdjutantError as error:
            logger.error("The lost index could not be rebuilt: %s", error)
        finally:
            self._rebuilding.release()

    def _is_built(self) -> bool:
        indexes = self._connection.request("GET", f"/{self._alias}-*/_alias")
        return any(self._alias in index["aliases"] for index in indexes.values())

    def _fill(self, index: str) -> None:
        sent = 0
        for batch in _batches(self._entries()):
            reply = self._connection.request("POST", f"/{index}/_bulk", "".join(batch), _BUILD_SECONDS)
            failures = [item["index"] for item in reply["items"] if item["index"]["status"] >= 300]
            if failures:
                raise SearchServerError(
                    f"The search server at {self._connection.address} rejected {len(failures)} of {len(batch)} entries "
                    f"({failures[0].get('error')}). Check its load and its free disk space, and try again."
                )
            sent += len(batch)
        self._connection.request("POST", f"/{index}/_refresh", seconds=_BUILD_SECONDS)
        # An index that is deleted meanwhile is silently created again by the next batch.
        if (held := self._connection.request("GET", f"/{index}/_count", seconds=_BUILD_SECONDS)["count"]) != sent:
            raise SearchServerError(f"The search server holds {held} of the {sent} entries sent to {index}. Try again.")

    def _swap(self, index: str) -> None:
        indexes = self._connection.request("GET", f"/{self._prefix}-*/_alias")
        before = [name for name, it in indexes.items() if self._prefix in it["aliases"]]
        actions: list[dict[str, Any]] = [{"remove": {"index": name, "alias": self._prefix}} for name in before]
        actions.append({"add": {"index": index, "alias": self._prefix}})
        # An alias has one write index at most, so of two instances that build at once only one succeeds.
        actions.append({"add": {"index": index, "alias": self._alias, "is_write_index": True}})
        self._connection.request("POST", "/_aliases", {"actions": actions}, _BUILD_SECONDS)


def _lines(*values: dict[str, Any]) -> str:
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def _batches(entries: Iterable[Entry]) -> Iterator[list[str]]:
    batch, size = [_lines({"index": {"_id": "unit"}}, {"unit": "1"})], 0
    for field, key, terms in entries:
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(_lines({"index": {"_id": ".".join((field, *map(str, key)))}}, {field: " ".join(terms)}))
        size += len(batch[-1])
    yield batch


def _best(field: str, weights: Mapping[str, float], limit: int) -> dict[str, Any]:
    should = [{"term": {field: {"value": term, "boost": float(weight)}}} for term, weight in weights.items()]
    query = {"bool": {"should": should}} if should else {"match_none": {}}
    return {"size": limit, "track_total_hits": False, "query": query}


def _counts(terms: list[str]) -> dict[str, Any]:
    filters = [{"exists": {"field": "article"}}, *({"term": {"article": term}} for term in terms)]
    return {"size": 0, "track_total_hits": False, "aggs": {"counts": {"filters": {"filters": filters}}}}
