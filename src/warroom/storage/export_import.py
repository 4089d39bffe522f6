"""Making a stored campaign into a file, and storing one afresh."""

import time
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from msgspec import Raw

from warroom.club.deadlines import next_deadline
from warroom.engine import saves
from warroom.engine.dice import Roll
from warroom.engine.log import Line
from warroom.engine.refusal import Missing, Refusal
from warroom.history.journal_format import FOREVER, Receipt
from warroom.rulesets import ruleset_called
from warroom.storage import campaign_file, pictures, seats, sql, tokens, writer
from warroom.storage.campaign_file import FORMAT, CampaignFile, StoredLine, StoredRecord, StoredStep, compact
from warroom.storage.models import Campaign, Entry, LogLine, Picture, Record
from warroom.storage.verify import check_whole


def export(campaign_id: str) -> Iterator[bytes]:
    """Gives the whole campaign's file, a part at a time."""
    return campaign_file.encode_in_parts(of(campaign_id), _pictures_of(campaign_id))


def _pictures_of(campaign_id: str) -> Iterator[tuple[str, bytes]]:
    stored = Picture.objects.filter(campaign=campaign_id)
    for name in sorted(set(stored.values_list("name", flat=True))):
        # Its story may have been taken down just now.
        if data := stored.filter(name=name).values_list("data", flat=True).first():
            yield name, bytes(data)


def of(campaign_id: str) -> CampaignFile:
    """Gives all of the campaign but its pictures.

    It takes no lock, so play goes on. Later actions only add rows and end records, and those changes are left out.
    """
    if (row := Campaign.objects.filter(id=campaign_id).first()) is None:
        raise Missing(writer.NO_SUCH_CAMPAIGN)

    def rows(table: Any, written_by: str, *columns: str) -> list[Any]:
        so_far = table.objects.filter(campaign=campaign_id, **{f"{written_by}__lte": row.version})
        return list(so_far.order_by(*columns[:2]).values_list(*columns))

    entries = rows(Entry, "number", "number", "move", "rolls", "receipt", "position", "chapter")
    lines = rows(LogLine, "entry", "stream", "number", "position", "entry", "line")
    records = rows(Record, "since", "kind", "subject", "number", "data", "is_secret", "since", "until")
    if not Campaign.objects.filter(id=campaign_id).exists():
        # It was deleted while it was being read.
        raise Missing(writer.NO_SUCH_CAMPAIGN)
    return CampaignFile(
        FORMAT,
        f"Warroom {version('warroom')}",
        row.ruleset,
        row.seed,
        Raw(row.state),
        [
            StoredStep(
                Raw(move),
                msgspec.json.decode(rolls, type=list[Roll]),
                msgspec.json.decode(receipt, type=Receipt),
                bytes(position),
                chapter,
            )
            for _, move, rolls, receipt, position, chapter in entries
        ],
        [
            StoredLine(stream, number, position, entry, msgspec.json.decode(line, type=Line))
            for stream, number, position, entry, line in lines
        ],
        [
            StoredRecord(kind, subject, number, Raw(data), is_secret, since, until if until <= row.version else FOREVER)
            for kind, subject, number, data, is_secret, since, until in records
        ],
        {},
    )


def bring_in(file: CampaignFile, site: str, key: str = "") -> dict[str, Any]:
    """Stores the file, and gives a link for every seat. The same file and key get the first answer again."""
    # Without the pictures, which would have to be read into memory.
    contents = tokens.hashed(msgspec.json.encode(msgspec.structs.replace(file, pictures={})))
    secret = tokens.derived("import", f"{contents} {key or tokens.fresh()}")
    campaign_id = seats.campaign_id_from(secret)
    campaign = saves.load(ruleset_called(file.ruleset), bytes(file.state))
    seat_tokens = {seat: tokens.derived(f"imported {seat}", secret) for seat in seats.names_of_seats(campaign)}
    store(file, campaign_id, seat_tokens)
    return seats.described(campaign_id, file.ruleset, campaign, seat_tokens, site)


def store(file: CampaignFile, campaign_id: str = "", seat_tokens: Mapping[str, str] = {}) -> str:
    """Stores it as a new campaign with those seats' links, unless it is here already. Gives its id."""
    campaign_id = campaign_id or seats.campaign_id_from(tokens.fresh())
    redrawn = _checked(file)
    with sql.locked(campaign_id):
        # A repeat must not bring back a link that has been cancelled since.
        if not Campaign.objects.filter(id=campaign_id).exists():
            _save(campaign_id, file, redrawn)
            for seat, token in seat_tokens.items():
                seats.issue(campaign_id, seat, token)
    return campaign_id


def _checked(file: CampaignFile) -> dict[str, bytes]:
    """Does the slow work, which needs no lock. Gives the pictures that were not in our own encoding, redrawn."""
    check_whole(file)
    redrawn = {}
    for name in file.pictures:
        sent = file.picture(name)
        if (data := pictures.as_stored(sent)) != sent:
            redrawn[name] = data
    return redrawn


def _save(id: str, file: CampaignFile, redrawn: dict[str, bytes]) -> None:
    state = compact(file.state)
    deadline = next_deadline(saves.load(ruleset_called(file.ruleset), state))
    encode = msgspec.json.encode
    try:
        with transaction.atomic():
            Campaign.objects.create(
                id=id,
                ruleset=file.ruleset,
                seed=file.seed,
                join_code=tokens.join_code(),
                watch_code=tokens.fresh(),
                created_at=int(time.time()),
                deadline=deadline,
                version=len(file.steps) - 1,
                state=state,
            )
            Entry.objects.bulk_create(
                Entry(
                    campaign_id=id,
                    number=number,
                    key_hash=f"imported {number}",
                    move=compact(each.move),
                    rolls=encode(each.rolls),
                    receipt=encode(each.receipt),
                    position=each.position,
                    chapter=each.chapter,
                )
                for number, each in enumerate(file.steps)
            )
            LogLine.objects.bulk_create(
                LogLine(campaign_id=id, **msgspec.structs.asdict(each) | {"line": encode(each.line)})
                for each in file.log
            )
            Record.objects.bulk_create(
                Record(campaign_id=id, **msgspec.structs.asdict(each) | {"data": compact(each.data)})
                for each in file.records
            )
            for name in file.pictures:
                data = redrawn.get(name) or file.picture(name)
                Picture.objects.create(campaign_id=id, name=name, data=data, is_photo=name.encode() not in state)
    except IntegrityError:
        raise Refusal("That campaign file is damaged: it has a line of its log, or a record, twice.") from None
