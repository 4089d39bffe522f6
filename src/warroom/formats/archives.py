"""Unpacks zip archives, without believing what they say of their own size."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from warroom.engine.refusal import Refusal
from warroom.formats.allowance import Allowance
from warroom.formats.documents import MOST_BYTES

_MOST_MEMBERS = 200
_START_OF_A_DIRECTORY_ENTRY = b"PK\x01\x02"
# zipfile unpacks other methods with no limit on the result.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_UNREADABLE = "That archive has a password, or is packed in a way that Warroom does not read."


def names_in(data: bytes) -> list[str]:
    """Lists the files in an archive, but for those that macOS adds."""
    with _opened(data) as archive:
        return [each.filename for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename]


def unpacked(data: bytes, is_wanted: Callable[[str], bool], allowance: Allowance) -> Iterator[tuple[str, bytes]]:
    """Yields the name and content of each wanted member, one at a time."""
    with _opened(data) as archive:
        members = [each for each in archive.infolist() if is_wanted(each.filename)]
        allowance.take_unpacked(sum(each.file_size for each in members))
        for member in members:
            if member.compress_type not in _SAFE_METHODS:
                raise Refusal(_UNREADABLE)
            if member.file_size > MOST_BYTES:
                raise Refusal(f"A file in that archive is more than {MOST_BYTES // 10**6} MB.")
            with archive.open(member) as file:
                # With no size given, zipfile would unpack up to a gigabyte before cutting it to the size declared.
                content = file.read(member.file_size + 1)
            yield member.filename, content


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    if data.count(_START_OF_A_DIRECTORY_ENTRY) > _MOST_MEMBERS:
        raise Refusal(f"That archive holds more than {_MOST_MEMBERS} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError):
        raise Refusal("That archive is damaged or cut short.") from None
    except RuntimeError:
        raise Refusal(_UNREADABLE) from None
