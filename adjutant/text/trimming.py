"""A text with less in it, and otherwise as it was written."""


def letters_of(text: str) -> str:
    """Only its letters and digits."""
    return "".join(filter(str.isalnum, text))


def unspaced(text: str) -> str:
    return "".join(text.split())


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
