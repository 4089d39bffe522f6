"""The sentences that rules write.

A player's name stands between two private-use characters, the first of which is their emblem. Pages draw it and
everything else drops both. Typed text is stripped of those characters, so nobody can forge one.
"""

import re
import unicodedata
from collections.abc import Iterable

_FIRST_EMBLEM = 0xE000
EMBLEM = re.compile("[\ue000-\ue0ff]")
# With the punctuation after it, which must stay on the same line.
MENTION = re.compile("([\ue000-\ue0fe])(.*?)\ue0ff([,.:)]*)")
_EMBLEM_IN_UTF8 = re.compile(b"\xee[\x80-\x83][\x80-\xbf]")
_UNTYPABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ue000-\ue0ff\ud800-\udfff\ufffe\uffff]"
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def with_emblem(emblem: int, name: str) -> str:
    return chr(_FIRST_EMBLEM + emblem) + name + "\ue0ff"


def emblem_of(character: str) -> int:
    return ord(character) - _FIRST_EMBLEM


def plain(text: str) -> str:
    return EMBLEM.sub("", text)


def plain_json(encoded: bytes) -> bytes:
    return _EMBLEM_IN_UTF8.sub(b"", encoded)


def fit_for_xml(text: str) -> str:
    """Drops the characters that no XML file may hold, such as U+FFFE."""
    return _NOT_IN_XML.sub("", text)


def tidy(typed: str) -> str:
    """Makes typed text one line, without control characters or spare spaces."""
    return " ".join(unicodedata.normalize("NFC", _UNTYPABLE.sub("", typed)).split())


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:]


def signed(number: int) -> str:
    return f"−{-number:,}" if number < 0 else f"+{number:,}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def quoted(typed: object) -> str:
    """Quotes someone's input, cut short enough to stand in a refusal."""
    text = tidy(str(typed))
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def number_in(text: str | None, otherwise: int) -> int:
    """Reads a count from an address or a cookie, where anything may stand."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else otherwise
