"""Telling what a file is from its bytes, whatever its name says, and handing it to its reader."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from typing import Any

import charset_normalizer
import msgspec
from lxml import etree

from warroom.engine.refusal import Refusal
from warroom.formats import battlescribe, catalogues, lists, sheets, tiled
from warroom.formats.documents import MOST_BYTES, Document, Table
from warroom.formats.rows import MOST_CHARACTERS

MOST_UNPACKED = 30_000_000
MOST_FILES = 20
_MOST_MEMBERS = 200
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_KNOWN = "Warroom reads army lists, spreadsheets, BattleScribe and New Recruit files, and Tiled maps"
_OTHER_KINDS = {
    b"%PDF": "a PDF; copy its text and paste that",
    b"\xd0\xcf\x11\xe0": "an old Office file; save it as XLSX or CSV",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text; copy its text and paste that",
}


def read_files(files: Sequence[bytes], companions: Sequence[bytes] = ()) -> list[Document]:
    """A catalogue's links are followed into the others, and into `companions`, which are not read themselves."""
    if len(files) > MOST_FILES or sum(map(len, files)) > MOST_BYTES:
        raise Refusal(f"Give at most {MOST_FILES} files, of {MOST_BYTES // 10**6} MB together.")
    opened = [each for data in files for each in _open(data)]
    library = [each for each in (*opened, *(each for data in companions for each in _open(data))) if _is_library(each)]
    return [catalogues.read(each, library) if _is_library(each) else each for each in opened]


def read_text(text: str) -> Document:
    if text.lstrip().startswith(("<", '{"', "{\n", "{\r", "{ ")):
        return read_files([text.encode()])[0]
    return _list_or_table(text)


def _list_or_table(text: str) -> Document:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A list is at most {MOST_CHARACTERS:,} characters; that is {len(text):,}.")
    return lists.read(text) if lists.is_from_a_builder(text) else Table(text)


def _is_library(opened: Any) -> bool:
    return bool(etree.iselement(opened))


def _open(data: bytes) -> list[Any]:
    if not data.startswith(b"PK"):
        return [_open_one(data)]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename]
            # Reading stops at the size that a member declares, so this holds even if it lies.
            if len(members) > _MOST_MEMBERS or sum(each.file_size for each in members) > MOST_UNPACKED:
                raise Refusal(
                    f"That archive unpacks to more than {MOST_UNPACKED // 10**6} MB, or {_MOST_MEMBERS} files."
                )
            if "xl/workbook.xml" in archive.namelist():
                return [sheets.read(data)]
            wanted = [each for each in members if each.filename.lower().endswith((".ros", ".cat", ".gst", ".json"))]
            if not (wanted := wanted or members[:1] * (len(members) == 1)):
                raise Refusal("That archive holds no roster or catalogue. Save a spreadsheet as XLSX or CSV.")
            return [_open_one(archive.read(each)) for each in wanted]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError):
        raise Refusal("That archive is damaged or cut short.") from None
    except (RuntimeError, NotImplementedError):
        raise Refusal("That archive has a password, or is packed in a way that Warroom does not read.") from None


def _open_one(data: bytes) -> Any:
    if kind := next((kind for start, kind in _OTHER_KINDS.items() if data.startswith(start)), None):
        raise Refusal(f"That is {kind}. {_KNOWN}.")
    start = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1]
    if start == b"<":
        return _from_tree(_parsed(data))
    if start != b"{" and len(data) > 4 * MOST_CHARACTERS:
        raise Refusal(f"A list is at most {MOST_CHARACTERS:,} characters, and that file is far more.")
    if (
        text := charset_normalizer.from_bytes(data, threshold=1, cp_isolation=_ENCODINGS).best()
    ) is None or "\0" in str(text):
        raise Refusal(f"That file is not text, or is in an encoding other than UTF-8. {_KNOWN}.")
    if not str(text).strip():
        raise Refusal("That file is empty.")
    return _from_json(str(text)) if start == b"{" else _list_or_table(str(text))


def _parsed(data: bytes) -> Any:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise Refusal("That file is nested too deeply to read.") from None
        raise Refusal(f"That file is damaged or cut short, at line {error.lineno:,}.") from None


def _from_json(text: str) -> Any:
    try:
        found = msgspec.json.decode(text)
        if "layers" in found:
            return tiled.read_json(found)
        for name in ("roster", "catalogue", "gameSystem"):
            if isinstance(found.get(name), dict):
                return _from_tree(battlescribe.as_tree(name, found[name]))
    except msgspec.DecodeError:
        raise Refusal("That file is damaged or cut short: it is not whole JSON.") from None
    except RecursionError:
        raise Refusal("That file is nested too deeply to read.") from None
    raise Refusal(f"That JSON is not a roster, a catalogue or a map. {_KNOWN}.")


def _from_tree(root: Any) -> Any:
    match root.tag.rpartition("}")[2]:
        case "roster":
            return battlescribe.read(root)
        case "catalogue" | "gameSystem":
            return root
        case "map":
            return tiled.read_xml(root)
    raise Refusal(f"That is some other kind of XML, or a web page. {_KNOWN}.")
