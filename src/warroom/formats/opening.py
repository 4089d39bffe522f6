"""Tells what a file is from its bytes, whatever its name says, and hands it to its reader."""

import re
from collections.abc import Sequence
from typing import Any

from lxml import etree

from warroom.engine.refusal import Refusal
from warroom.formats import archives, battlescribe, battlescribe_rosters, catalogues, decoding, lists, tiled, workbooks
from warroom.formats.allowance import Allowance
from warroom.formats.documents import MOST_BYTES, Document, Roster, Table
from warroom.formats.lists.chat_messages import as_plain_list
from warroom.formats.rows import MOST_CHARACTERS

MOST_FILES = 20
_WHAT_WE_READ = "Warroom reads army lists, spreadsheets, BattleScribe and New Recruit files, and Tiled maps"
_UNREADABLE_KINDS = {
    b"%PDF": "a PDF; copy its text and paste that",
    b"\xd0\xcf\x11\xe0": "an old Office file; save it as XLSX or CSV",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text; copy its text and paste that",
}
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_STARTS_AS_XML_OR_JSON = re.compile(r'\s*(?:<(?![biup]>)|\{["\s])')


def read_files(files: Sequence[bytes], companions: Sequence[bytes] = ()) -> list[Document]:
    """Reads files. A catalogue may link into the others, and into `companions`, which are not read themselves."""
    too_many = Refusal(f"Give at most {MOST_FILES} files, of {MOST_BYTES // 10**6} MB together.")
    if len(files) > MOST_FILES or sum(map(len, files)) > MOST_BYTES:
        raise too_many
    allowance = Allowance()
    opened = []
    for data in files:
        opened += _open(data, allowance)
        if len(opened) > MOST_FILES:
            raise too_many
    opened_companions = [each for data in companions for each in _open(data, allowance)]
    library = [each for each in (*opened, *opened_companions) if _is_catalogue_tree(each)]
    return [catalogues.read(each, library) if _is_catalogue_tree(each) else each for each in opened]


def read_text(text: str) -> Document:
    if _STARTS_AS_XML_OR_JSON.match(text):
        return read_files([text.encode()])[0]
    return _list_or_table(text)


def _list_or_table(text: str) -> Roster | Table:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A list is at most {MOST_CHARACTERS:,} characters; that is {len(text):,}.")
    text = as_plain_list(text)
    return lists.read(text) or Table(text)


def _is_catalogue_tree(opened: Any) -> bool:
    return bool(etree.iselement(opened))


def _open(data: bytes, allowance: Allowance) -> list[Any]:
    """Reads a file, or each file in an archive. A catalogue is left as a tree, since it may link to later files."""
    if not data.startswith(_ZIP_STARTS):
        return [_open_one(data, allowance)]
    names = archives.names_in(data)
    if "xl/workbook.xml" in names:
        return [workbooks.read(data, allowance)]
    wanted = [name for name in names if len(names) == 1 or name.lower().endswith((".ros", ".cat", ".gst", ".json"))]
    if not wanted:
        raise Refusal("That archive holds no roster or catalogue. Save a spreadsheet as XLSX or CSV.")
    if len(wanted) > MOST_FILES:
        raise Refusal(f"That archive holds {len(wanted)} rosters or catalogues. Give at most {MOST_FILES} at once.")
    members = archives.unpacked(data, lambda name: name in wanted, allowance)
    return [_open_one(content, allowance) for _, content in members]


def _open_one(data: bytes, allowance: Allowance) -> Any:
    for signature, kind in _UNREADABLE_KINDS.items():
        if data.startswith(signature):
            raise Refusal(f"That is {kind}. {_WHAT_WE_READ}.")
    decoded = decoding.decode(data)
    if decoded is None:
        raise Refusal(f"That file is not text. {_WHAT_WE_READ}.")
    text = decoded.text
    if not text or text.isspace():
        raise Refusal("That file is empty.")
    start = _STARTS_AS_XML_OR_JSON.match(text)
    if start is None:
        document = _list_or_table(text)
        document.notes += decoded.notes
        return document
    if "<" in start[0]:
        return _from_tree(decoding.xml_tree(text, allowance), allowance)
    return _from_json(decoding.json_tree(text, allowance), allowance)


def _from_json(fields: dict[str, Any], allowance: Allowance) -> Any:
    try:
        if "layers" in fields:
            return tiled.read_json(fields, allowance)
        for name in ("roster", "catalogue", "gameSystem"):
            if isinstance(fields.get(name), dict):
                return _from_tree(battlescribe.as_tree(name, fields[name]), allowance)
    except RecursionError:
        raise Refusal(decoding.TOO_DEEP) from None
    raise Refusal(f"That JSON is not a roster, a catalogue or a map. {_WHAT_WE_READ}.")


def _from_tree(root: Any, allowance: Allowance) -> Any:
    match root.tag.rpartition("}")[2]:
        case "roster":
            return battlescribe_rosters.read(root)
        case "catalogue" | "gameSystem":
            return root
        case "map":
            return tiled.read_xml(root, allowance)
    raise Refusal(f"That is some other kind of XML, or a web page. {_WHAT_WE_READ}.")
