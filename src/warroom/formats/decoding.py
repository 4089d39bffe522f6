"""Turns bytes into text, and text into a tree of XML or JSON that is known to fit in memory."""

import codecs
import re
from typing import Any, NamedTuple

import msgspec
from lxml import etree

from warroom.engine.refusal import Refusal
from warroom.formats.allowance import Allowance

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# The encodings in which spreadsheets save plain CSV, and their alphabets.
_CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp932": "Japanese",
}
_XML_DECLARATION = re.compile(rb"\s*(?:<\?xml[^>]*>)?")
TOO_DEEP = "That file is nested too deeply to read."


class DecodedText(NamedTuple):
    text: str
    # Says so if the encoding had to be guessed.
    notes: list[str]


def decode(data: bytes) -> DecodedText | None:
    """Decodes a file, guessing its encoding. Returns None if it is not text."""
    # chardet is imported late, since its tables are large.
    import chardet

    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=(*_UNICODE, *_CODE_PAGES))
    encoding = guess["encoding"]
    if encoding is None:
        return None
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    if "\0" in text:
        return None
    if alphabet := _CODE_PAGES.get(codecs.lookup(encoding).name):
        note = f"That file is not in UTF-8, and was read as {alphabet}. If names look wrong, save it as UTF-8."
        return DecodedText(text, [note])
    return DecodedText(text, [])


def safe_xml(text: str, allowance: Allowance) -> bytes:
    """Gives XML in UTF-8, with nothing in it that a parser would expand or decode anew."""
    data = text.encode()
    if b"<!ENTITY" in data or b"<!ATTLIST" in data or b"<!ELEMENT" in data:
        raise Refusal("That XML has definitions of its own (a DTD), which no builder writes.")
    allowance.take_parts(data.count(b"<") + data.count(b"="))
    return _XML_DECLARATION.sub(b'<?xml version="1.0" encoding="UTF-8"?>', data, count=1)


def xml_tree(text: str, allowance: Allowance) -> Any:
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True, remove_blank_text=True
    )
    try:
        return etree.fromstring(safe_xml(text, allowance), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise Refusal(TOO_DEEP) from None
        raise Refusal(f"That file is damaged or cut short, at line {error.lineno:,}.") from None


def json_tree(text: str, allowance: Allowance) -> Any:
    allowance.take_parts(sum(text.count(mark) for mark in "{[,:"))
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        raise Refusal("That file is damaged or cut short: it is not whole JSON.") from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
