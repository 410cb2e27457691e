"""A reply as the log keeps it: the quotations that the user saw, and of their whole articles only a digest."""

import hashlib
from typing import Any

# An article that was shown whole is left to the library too once it is longer than this.
_LONGEST_WHOLE = 2000


def article_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def as_logged(reply: dict[str, Any]) -> dict[str, Any]:
    if not reply.get("passages"):
        return reply
    passages = [_passage(passage) for passage in reply["passages"]]
    return reply | {"passages": passages} | ({} if all(passage["text"] for passage in passages) else {"text": ""})


def _passage(passage: dict[str, Any]) -> dict[str, Any]:
    if not (whole := passage.get("article_text")):
        return passage
    text = "" if len(whole) > _LONGEST_WHOLE and passage["text"].strip() == whole.strip() else passage["text"]
    return passage | {"text": text, "article_text": None, "article_digest": article_digest(whole)}
