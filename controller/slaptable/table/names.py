"""People's names, as they are kept and compared."""

import unicodedata


def tidy_name(name: str) -> str:
    printable = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def name_key(name: str) -> str:
    """The same for every way of typing a name. Zoë is ZOË, but not Zoe."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", tidy_name(name)).casefold())
