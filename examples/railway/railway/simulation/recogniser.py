"""A speech recogniser that mishears more at some sites than at others."""

from dataclasses import dataclass
from random import Random

from railway.journey import ATTRIBUTES, QUESTIONS

Frame = dict[str, int]  # a concept or an attribute, and which of its values was said
VALUES = 12


@dataclass(frozen=True)
class Site:
    """How often speech is misheard at a place, and how confident the recogniser then is."""

    error_rate: float
    wrong_confidence: tuple[float, float]  # a beta distribution


# An equal mix mishears 15% of values. On the platform, a mistake also tends to come with more confidence.
SITES = {"office": Site(0.05, (2, 4)), "street": Site(0.15, (2, 4)), "platform": Site(0.25, (3, 2.5))}
# A typed message states no site, and is misread now and then.
TYPED = Site(0.08, (2, 4))
_RIGHT_CONFIDENCE = (8, 1.5)
# A lone 對 has no words around it to make the recogniser sure.
_REPLY_CONFIDENCE = (3, 2)


def recognise(said: Frame, site: Site, random: Random) -> tuple[Frame, dict[str, float]]:
    """What was heard, and how confidently. A question is a longer phrase, so it is misheard a third as often."""
    heard, confidences = {}, {}
    for name, value in said.items():
        rate = site.error_rate * (1 if name in ATTRIBUTES else 1 / 3 if name in QUESTIONS else 0)
        wrong = random.random() < rate
        if wrong and name in QUESTIONS:
            name = random.choice([question for question in QUESTIONS if question != name])
        elif wrong:
            value = (value + random.randrange(1, VALUES)) % VALUES
        heard[name] = value
        right = _REPLY_CONFIDENCE if name in ("affirm", "deny") else _RIGHT_CONFIDENCE
        confidences[name] = random.betavariate(*(site.wrong_confidence if wrong else right))
    return heard, confidences
