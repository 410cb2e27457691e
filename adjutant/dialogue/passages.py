"""An article as a reply presents it: the passage with its notices, and the options that lead on from it."""

import re

from adjutant.dialogue.answer.quoting import quotation
from adjutant.dialogue.citations import applied_documents, references
from adjutant.dialogue.memory import Cited, Offer
from adjutant.dialogue.wording import Wording
from adjutant.library.clauses import Span
from adjutant.library.definitions import authority
from adjutant.reply import Link, Passage
from adjutant.search.profile import Profile
from adjutant.search.shelf import Shelf

_ATTACHMENT = re.compile(r"附(?:表|件|圖|錄)[一二三四五六七八九十\d]*|編制表")
_AUTHORITY = re.compile(r"(?<!事業)(?<!）)(?<!地方)主管機關")
_MOST_ATTACHMENTS = 3
_LONGEST_TITLE = 16


def passage(shelf: Shelf, place: tuple[int, int], cited: Cited, highlight: Span | None, say: Wording) -> Passage:
    profile = shelf.profile(*place)
    document, article = profile.document, profile.article
    text = quotation(profile, cited.clauses)
    notices = [say("sample") if shelf.sample else None, article.notice]
    named = authority(shelf.edition.articles(place[0])) if _AUTHORITY.search(text) else None
    if named and named[0] != article:
        notices.append(say("authority", article=_tight(named[0].label), named=named[1]))
    attachments = _attachments(profile, text)
    if attachments:
        notices.append(say("attachment"))
    return Passage(
        document.name,
        article.label,
        text,
        highlight,
        document.amended,
        document.url,
        "\n".join(filter(None, notices)) or None,
        document.exported,
        article.text,
        attachments,
    )


def onward_offers(shelf: Shelf, place: tuple[int, int], shown: Passage, question: str, say: Wording) -> list[Offer]:
    """The whole article, and then what the quotation points to."""
    offers = []
    if shown.text != (shown.article_text or "").strip():
        offers.append(
            Offer(title=say("whole"), does="open", cited=Cited(document=shown.document, article=shown.article))
        )
    for target in dict.fromkeys(references(shelf, place, shown.text)):
        other = shelf.profile(*target)
        name = "" if target[0] == place[0] else other.document.name
        title = say("reference", document=name, article=_tight(other.article.label))
        offers.append(
            Offer(title=title, does="open", cited=Cited(document=other.document.name, article=other.article.label))
        )
    for document_id in dict.fromkeys(applied_documents(shelf, shelf.profile(*place), shown.text)):
        name = shelf.edition.documents[document_id].name
        if document_id != place[0]:
            offers.append(Offer(title=say("applied", document=name), does="search", text=question, within=name))
    return offers


def article_title(profile: Profile, clause: int | None = None) -> str:
    """What a person can choose an article by: its subject first, since a phone cuts a button's end off."""
    article = profile.article
    if profile.label and clause is None:
        return f"{article.label}（{profile.document.name}）"
    own = article.text[slice(*profile.clauses[clause or 0].own)]
    opening = own if len(own) <= _LONGEST_TITLE else own[: _LONGEST_TITLE - 1] + "…"
    subject = profile.gist.title if profile.gist and clause is None else opening.replace("\n", " ")
    return f"{subject}（{profile.document.name}{_tight(article.label)}）"


def as_text(shown: Passage, say: Wording) -> str:
    """For channels that show only text. A blank line would split the message, so there is none."""
    dates = [say(key, date=date) for key, date in (("amended", shown.amended), ("exported", shown.exported)) if date]
    lines = [
        say("own_heading") if shown.own else say("heading", document=shown.document, article=shown.article),
        shown.text,
        *(say("notice", notice=line) for line in (shown.notice or "").splitlines()),
        *(f"{link.title} {link.url}" for link in shown.attachments),
        "，".join(dates),
        shown.url or "",
    ]
    return "\n".join(line for part in lines for line in part.splitlines() if line.strip())


def _tight(label: str) -> str:
    return "".join(label.split())


def _attachments(profile: Profile, text: str) -> tuple[Link, ...]:
    """The attachments that the text names. If they cannot be told apart, the document's page, which lists them all."""
    names, document = _ATTACHMENT.findall(text), profile.document
    if not names or not document.attachments:
        return ()
    numbered = re.compile(f"(?:{'|'.join(names)})(?![一二三四五六七八九十\\d])")
    links = tuple(link for link in document.attachments if numbered.search(link.title)) or document.attachments
    return links if len(links) <= _MOST_ATTACHMENTS or not document.url else (Link(document.name, document.url),)
