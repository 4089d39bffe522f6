"""The file that holds a whole campaign. docs/files.md describes it."""

import mmap
import tempfile
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from warroom.engine import saves
from warroom.engine.refusal import Refusal
from warroom.history.packed_journal import PackedEntry
from warroom.history.record_versions import StoredRecord
from warroom.history.stored_log import StoredLine, StoredName
from warroom.rulesets import ruleset_called

# Files of format 1 have no marks, so what their corrections took back is worked out when they are imported.
FORMAT = 2
# More than a campaign with every map at its largest, and every photo at the largest that a camera gives.
MOST_BYTES = 2_000_000_000
_BYTES_AT_ONCE = 1_000_000
# What nesting too deep can raise, or wording an event whose facts make no sense.
_NONSENSE = (RuntimeError, LookupError, ArithmeticError, AttributeError, AssertionError)
_NOT_OURS = "That is not a campaign file from Warroom."


class CampaignFile(Struct):
    warroom_campaign: int
    made_by: str
    ruleset: StoredName
    seed: Annotated[str, Meta(max_length=10_000, pattern=r"^[^\x00]*$")]
    state: Raw
    steps: Annotated[list[PackedEntry], Meta(min_length=1)]
    log: list[StoredLine]
    records: list[StoredRecord]
    # Each stays in the file, as base64, until `picture` is asked for it. Together they may not fit in memory.
    pictures: dict[Annotated[str, Meta(pattern="^[0-9a-f]{24}$")], Raw]

    @property
    def seeds(self) -> list[str]:
        return self.seed.split("\n")

    def picture(self, name: str) -> bytes:
        try:
            return msgspec.json.decode(self.pictures[name], type=bytes)
        except msgspec.DecodeError:
            raise Refusal("That campaign file is damaged: one of its pictures cannot be read.") from None


class _Header(Struct):
    warroom_campaign: int = 0
    ruleset: StoredName = ""


def check_size(length: int) -> None:
    if length > MOST_BYTES:
        raise Refusal(f"A campaign file is at most {MOST_BYTES // 10**9} GB.")


def read(sent: bytes | mmap.mmap) -> CampaignFile:
    data = memoryview(sent)
    if sent[: len(BOM_UTF8)] == BOM_UTF8:
        data = data[len(BOM_UTF8) :]
    try:
        header = msgspec.json.decode(data, type=_Header)
        if not header.warroom_campaign:
            raise Refusal(_NOT_OURS)
        if header.warroom_campaign > FORMAT:
            raise saves.TooNew("That campaign was exported by a newer Warroom. Upgrade to open it.")
        # Loading the ruleset declares its events, so it must come before the log is read.
        ruleset = ruleset_called(header.ruleset)
        whole = msgspec.json.decode(data, type=CampaignFile)
        saves.load(ruleset, bytes(whole.state))
    except (msgspec.DecodeError, UnicodeError, *_NONSENSE) as error:
        if b'"warroom_campaign"' in bytes(data[:200]):
            raise Refusal(f"That campaign file is damaged or cut short ({error}).") from None
        raise Refusal(_NOT_OURS) from None
    return whole


def compact(raw: Raw) -> bytes:
    """Takes the spaces out of JSON, since a file may have been laid out for reading after it was written."""
    return msgspec.json.format(bytes(raw), indent=-1)


def read_stream(stream: IO[bytes]) -> CampaignFile:
    """Reads by way of a temporary file, so that the pictures take no memory."""
    with tempfile.TemporaryFile() as copy:
        while part := stream.read(_BYTES_AT_ONCE):
            check_size(copy.tell() + len(part))
            copy.write(part)
        if copy.tell() == 0:
            raise Refusal("That file is empty, so it is not a campaign file from Warroom.")
        copy.flush()
        # The mapping outlives the file's closing, for as long as anything that was read refers to it.
        return read(mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ))


def read_path(file: Path) -> CampaignFile:
    check_size(file.stat().st_size)
    with file.open("rb") as opened:
        return read_stream(opened)


def encode_in_parts(file: CampaignFile, pictures: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """Gives the JSON of a file that has no pictures yet, with these put in one at a time."""
    # `pictures` is the last field, so this leaves its braces open.
    yield msgspec.json.encode(file).removesuffix(b"}}")
    separator = b""
    for name, data in pictures:
        yield separator + msgspec.json.encode(name) + b":" + msgspec.json.encode(data)
        separator = b","
    yield b"}}"
