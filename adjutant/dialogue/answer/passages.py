"""An article as a reply presents it: the passage with its notices, and the options that lead on from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from adjutant.dialogue.answer.references import References
from adjutant.dialogue.memory import Cited, Offer
from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.dialogue.quotation.quoter import quotation
from adjutant.dialogue.wording import Wording
from adjutant.library.attachments.titles import Title, stem_of
from adjutant.library.definitions import authority
from adjutant.library.document import Document, page_beside
from adjutant.reply import Link, Passage
from adjutant.search.index import Place
from adjutant.search.profile import Profile
from adjutant.search.snapshot import Snapshot
from adjutant.text.list_marks import without_mark
from adjutant.text.normalise import fold
from adjutant.text.trimming import shortened, unspaced

_MOST_ATTACHMENTS = 3
_LONGEST_TITLE = 16
# A rule that opens by citing another, as in 本法第三十八條第四項所定…, says what it is about only after that.
_OPENING_CITATION = re.compile(
    r"^依?(?:本\w{1,2}?)?(?:(?:第\w{1,6}?|前\w??)[條項款目](?:之\w)?[、及至]?)+(?:規定)?(?:所[定稱列])?之?，?"
)


@dataclass(frozen=True)
class Source:
    """The clauses of one article that a passage shows. With none, it shows the whole article."""

    place: Place
    profile: Profile
    clauses: tuple[int, ...] = ()
    doubtful: bool = False  # too unlikely to be an answer by itself
    notice: str | None = None  # why it applies, where that is not plain

    @property
    def cited(self) -> Cited:
        return Cited(document=self.profile.document.name, article=self.profile.article.label, clauses=self.clauses)


@dataclass(frozen=True)
class Passages:
    """Makes the passages of the reply contract."""

    snapshot: Snapshot
    references: References
    drafting: Drafting
    say: Wording

    def passage(self, source: Source, notice: str | None = None) -> Passage:
        document, article = source.profile.document, source.profile.article
        text = quotation(source.profile, source.clauses)
        notices = [notice, self.say("sample") if self.snapshot.sample else None, article.notice]
        folded = fold(text)
        named = authority(self.snapshot.articles(source.place[0])) if self.drafting.authority.search(folded) else None
        if named and named[0] != article:
            notices.append(self.say("authority", article=unspaced(named[0].label), named=named[1]))
        if article.attachment:
            attachments: tuple[Link, ...] = (_link(document, article.attachment),)
        else:
            linked = self._named_attachments(document, folded)
            if linked:
                read = self._read_attachments(source)
                notices.append(self.say("attachment_read" if all(a.url in read for a in linked) else "attachment"))
            # Too many to list are found on the document's page.
            few = len(linked) <= _MOST_ATTACHMENTS or not document.url
            attachments = linked if few else (Link(document.name, document.url or ""),)
        return Passage(
            document.name,
            article.label,
            text,
            amended=document.amended,
            url=document.url,
            notice="\n".join(filter(None, notices)) or None,
            exported=document.exported,
            article_text=article.text,
            attachments=attachments,
            page=article.page,
        )

    def onward_offers(self, sources: Sequence[Source], passages: Sequence[Passage], question: str) -> list[Offer]:
        """The whole of each article that is not on view whole, and then what the first quotation points to."""
        offers = []
        for source, shown in zip(sources, passages, strict=True):
            if shown.text != source.profile.article.text.strip():
                named = self.say("reference", document=shown.document, article=unspaced(shown.article))
                title = self.say("whole") if source is sources[0] else named
                offers.append(Offer(title=title, does="open", cited=source.cited.but(clauses=())))
        source, shown, on_view = sources[0], passages[0], {source.place for source in sources}
        offers += self._attachment_offers(source, shown, question)
        for target in dict.fromkeys(self.references.cited_by(source.place, shown.text)):
            if target in on_view:
                continue
            other = Source(target, self.snapshot.profile(*target)).cited
            name = "" if target[0] == source.place[0] else other.document
            title = self.say("reference", document=name, article=unspaced(other.article))
            offers.append(Offer(title=title, does="open", cited=other))
        for document_id in dict.fromkeys(self.references.applied_by(source.profile, shown.text)):
            name = self.snapshot.edition.documents[document_id].name
            if document_id != source.place[0]:
                title = self.say("applied", document=name)
                offers.append(Offer(title=title, does="search", text=question, within=name))
        return offers

    def as_text(self, shown: Passage, brief: bool = False) -> str:
        """For channels that show only text. A blank line would split the message, so there is none."""
        say, dated = self.say, (("amended", shown.amended), ("exported", shown.exported))
        heading = say("own_heading") if shown.own else say("heading", document=shown.document, article=shown.article)
        page = page_beside(shown.article, shown.page)
        lines = [
            say("heading_page", heading=heading, page=page) if page else heading,
            # The title tells the reader which question the clerk answered.
            shown.article if shown.own and not shown.text.startswith(shown.article.rstrip("…")) else "",
            shown.text,
            *(say("notice", notice=line) for line in (shown.notice or "").splitlines()),
            *(f"{link.title} {link.url}" for link in shown.attachments),
        ]
        lines += [] if brief else ["，".join(say(key, date=date) for key, date in dated if date), shown.url or ""]
        return "\n".join(line for part in lines for line in part.splitlines() if line.strip())

    def _attachment_offers(self, source: Source, shown: Passage, question: str) -> list[Offer]:
        """To put the question to the attachment that the quotation names, if that has been read."""
        document = source.profile.document
        named = () if source.profile.article.attachment else self._named_attachments(document, fold(shown.text))
        read = self._read_attachments(source) if named else ()
        return [
            Offer(
                title=self.say("attachment_search", attachment=stem_of(link.title)),
                does="search",
                text=question,
                within=link.url,
            )
            for link in named[:_MOST_ATTACHMENTS]
            if link.url in read
        ]

    def _read_attachments(self, source: Source) -> set[str | None]:
        return {article.attachment for article in self.snapshot.articles(source.place[0])}

    def _named_attachments(self, document: Document, folded: str) -> tuple[Link, ...]:
        """Those that the text names, or all if they cannot be told apart."""
        names = [re.escape(match[0]) for match in self.drafting.attachment.finditer(folded)]
        if not names or not document.attachments:
            return ()
        numbered = re.compile(f"(?:{'|'.join(names)})(?![一二三四五六七八九十\\d])")
        return tuple(link for link in document.attachments if numbered.search(fold(link.title))) or document.attachments


def _link(document: Document, address: str) -> Link:
    return next((link for link in document.attachments if link.url == address), Link(document.name, address))


def article_title(profile: Profile, clause: int | None = None) -> str:
    """What a person can choose an article by: its subject first, since a phone cuts a button's end off."""
    article = profile.article
    if article.attachment and clause is None:
        title = Title.of(article.label)
        row = title.words.partition(" ")[2] or title.words or article.label
        return f"{row}（{profile.document.name}{title.designation}）"
    if profile.label and clause is None:
        return f"{article.label}（{profile.document.name}）"
    own = without_mark(article.text[slice(*profile.clauses[clause or 0].own)])
    own = _OPENING_CITATION.sub("", own) or own
    opening = shortened(own, _LONGEST_TITLE)
    subject = profile.gist.title if profile.gist and clause is None else opening.replace("\n", " ")
    return f"{subject}（{profile.document.name}{unspaced(article.label)}）"
