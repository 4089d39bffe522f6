"""Records as they are stored: in versions, so that a correction can put back those of any moment."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Raw, Struct
from msgspec.structs import replace

from warroom.club.contests import CONTEST_ENTRY
from warroom.club.friendlies import FRIENDLY
from warroom.club.stories import STORY
from warroom.engine.records import Record
from warroom.history.journal_format import FOREVER
from warroom.history.player_changes import CHANGES
from warroom.history.stored_log import StoredName, StoredNumber

# Records of these kinds are no part of play, so corrections leave them as they are.
LASTING_KINDS = (STORY, CONTEST_ENTRY, FRIENDLY, CHANGES)


class StoredRecord(Struct):
    """One version of a record. It stood from entry `since` to just before entry `until`."""

    kind: StoredName
    subject: StoredName
    number: StoredNumber
    data: Raw
    is_secret: bool
    since: StoredNumber
    until: StoredNumber


@dataclass
class MemoryRecords:
    """Does in memory what `storage.records` does in the database."""

    # By kind, subject and number, oldest first.
    _versions: dict[tuple[str, str, int], list[StoredRecord]] = field(default_factory=dict)

    def every_version(self) -> list[StoredRecord]:
        return [version for versions in self._versions.values() for version in versions]

    def put_back(self, entry: int, as_of: int) -> None:
        """Makes the records of play, from `entry` on, what they were after entry `as_of`."""
        for (kind, _, _), versions in self._versions.items():
            if kind in LASTING_KINDS:
                continue
            then = next((version for version in versions if version.since <= as_of < version.until), None)
            if then is None or then.until != FOREVER:
                _supersede(versions, entry, then)

    def save(self, entry: int, records: Iterable[Record]) -> None:
        for record in records:
            key = (record.kind, record.subject, record.number)
            version = StoredRecord(*key, Raw(record.data), record.is_secret, entry, FOREVER)
            _supersede(self._versions.setdefault(key, []), entry, version)


def _supersede(versions: list[StoredRecord], entry: int, new: StoredRecord | None) -> None:
    """Ends the latest version at that entry, and begins the new one there if there is one."""
    if versions and versions[-1].since == entry:
        versions.pop()
    elif versions:
        versions[-1].until = min(versions[-1].until, entry)
    if new is not None:
        versions.append(replace(new, since=entry, until=FOREVER))
