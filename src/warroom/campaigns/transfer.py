"""Making a stored campaign into a file, and storing one afresh."""

import time
from importlib.metadata import version
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from msgspec import Raw

from warroom.campaigns import pictures, seats, sql, tokens, writer
from warroom.campaigns.campaign_file import FORMAT, CampaignFile, StoredLine, StoredRecord, StoredStep, compact
from warroom.campaigns.models import Campaign, Entry, LogLine, Picture, Record
from warroom.campaigns.packing import Receipt
from warroom.campaigns.verify import check_whole
from warroom.engine import saves
from warroom.engine.deadlines import next_deadline
from warroom.engine.dice import Roll
from warroom.engine.refusal import Missing, Refusal
from warroom.engine.working import Line
from warroom.rulesets import ruleset_called


def of(campaign_id: str) -> CampaignFile:
    with sql.locked(campaign_id):
        return _as_it_stands(campaign_id)


def _as_it_stands(campaign_id: str) -> CampaignFile:
    if (row := Campaign.objects.filter(id=campaign_id).first()) is None:
        raise Missing(writer.NO_SUCH_CAMPAIGN)

    def rows(table: Any, *columns: str) -> Any:
        return table.objects.filter(campaign=campaign_id).order_by(*columns[:2]).values_list(*columns)

    entries = rows(Entry, "number", "move", "rolls", "receipt", "position", "chapter")
    lines = rows(LogLine, "stream", "number", "position", "entry", "line")
    records = rows(Record, "kind", "subject", "number", "data", "is_secret", "since", "until")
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
        [StoredRecord(kind, subject, number, Raw(data), *rest) for kind, subject, number, data, *rest in records],
        {name: bytes(data) for name, data in rows(Picture, "name", "data")},
    )


def store(file: CampaignFile) -> str:
    """As a new campaign, with no seat link yet. Gives its id."""
    check_whole(file)
    state, id = compact(file.state), seats.campaign_id_from(tokens.fresh())
    deadline = next_deadline(saves.load(ruleset_called(file.ruleset), state))
    redrawn = {name: pictures.encoded(data)[0] for name, data in file.pictures.items()}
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
            Picture.objects.bulk_create(
                Picture(campaign_id=id, name=name, data=data, is_photo=name.encode() not in state)
                for name, data in redrawn.items()
            )
    except IntegrityError:
        raise Refusal("That campaign file is damaged: it has a line of its log, or a record, twice.") from None
    return id
