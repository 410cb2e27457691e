"""Regular expressions that are written in Traditional Chinese and matched against folded text."""

import re

from adjutant.text.normalise import fold

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def folded_pattern(source: str) -> re.Pattern[str]:
    """Only the Chinese is folded: in lower case, an escape such as \\W would mean its opposite."""
    return re.compile(_NOT_ASCII.sub(lambda match: re.escape(fold(match[0])), source), re.IGNORECASE)
