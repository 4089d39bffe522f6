"""Making a stored campaign into a file, and storing one afresh."""

import time
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from msgspec import Raw
from msgspec.structs import asdict, replace

from warroom.club.club_night import next_clock_move
from warroom.engine import saves
from warroom.engine.refusal import Missing, Refusal
from warroom.history.journal_format import FOREVER
from warroom.history.old_corrections import marked_log
from warroom.history.packed_journal import PackedEntry
from warroom.history.record_versions import StoredRecord
from warroom.history.stored_log import StoredLine, struck_after
from warroom.rulesets import ruleset_called
from warroom.storage import campaign_file, log, pictures, seats, sql, tokens, writer
from warroom.storage.campaign_file import FORMAT, CampaignFile, compact
from warroom.storage.models import Campaign, Entry, LogLine, Picture, Record
from warroom.storage.verify import check_whole


def export(campaign_id: str) -> Iterator[bytes]:
    """Gives the whole campaign's file, a part at a time."""
    return campaign_file.encode_in_parts(file_of(campaign_id), _pictures_of(campaign_id))


def _pictures_of(campaign_id: str) -> Iterator[tuple[str, bytes]]:
    stored = Picture.objects.filter(campaign=campaign_id)
    for name in sorted(set(stored.values_list("name", flat=True))):
        # Its story may have been taken down just now.
        if data := stored.filter(name=name).values_list("data", flat=True).first():
            yield name, bytes(data)


def file_of(campaign_id: str) -> CampaignFile:
    """Gives all of the campaign but its pictures.

    It takes no lock, so play goes on. Whatever later actions add, end or strike out is left out of the file.
    """
    campaign = Campaign.objects.filter(id=campaign_id).first()
    if campaign is None:
        raise Missing(writer.NO_SUCH_CAMPAIGN)
    # Loading the ruleset declares its events, from which the lines are worded.
    ruleset = ruleset_called(campaign.ruleset)
    entries = _entries_of(campaign)
    file = CampaignFile(
        warroom_campaign=FORMAT,
        made_by=f"Warroom {version('warroom')}",
        ruleset=ruleset.key,
        seed=campaign.seed,
        state=Raw(campaign.state),
        steps=entries,
        log=_lines_of(campaign, entries),
        records=_records_of(campaign),
        pictures={},
    )
    if not Campaign.objects.filter(id=campaign_id).exists():
        # It was deleted while it was being read.
        raise Missing(writer.NO_SUCH_CAMPAIGN)
    return file


def _entries_of(campaign: Campaign) -> list[PackedEntry]:
    rows = Entry.objects.filter(campaign=campaign, number__lte=campaign.version).order_by("number")
    columns = ("move", "rolls", "receipt", "position", "chapter", "marks")
    return [PackedEntry.decode(*row) for row in rows.values_list(*columns)]


def _lines_of(campaign: Campaign, entries: list[PackedEntry]) -> list[StoredLine]:
    rows = LogLine.objects.filter(campaign=campaign, entry__lte=campaign.version).order_by("stream", "number")
    struck = struck_after(mark for entry in entries for mark in entry.marks)
    return [replace(line, struck=struck.get(line.key)) for line in log.stored_lines(rows)]


def _records_of(campaign: Campaign) -> list[StoredRecord]:
    rows = Record.objects.filter(campaign=campaign, since__lte=campaign.version)
    records = []
    for row in rows.order_by("kind", "subject", "number", "since"):
        until = row.until if row.until <= campaign.version else FOREVER
        records.append(StoredRecord(row.kind, row.subject, row.number, Raw(row.data), row.is_secret, row.since, until))
    return records


def bring_in(file: CampaignFile, site: str, key: str = "") -> dict[str, Any]:
    """Stores the file, and gives a link for every seat. The same file and key get the first answer again."""
    # Without the pictures, which would have to be read into memory.
    contents = tokens.hashed(msgspec.json.encode(replace(file, pictures={})))
    secret = tokens.derived("import", f"{contents} {key or tokens.fresh()}")
    campaign_id = seats.campaign_id_from(secret)
    campaign = saves.load(ruleset_called(file.ruleset), bytes(file.state))
    seat_tokens = {seat: tokens.derived(f"imported {seat}", secret) for seat in seats.names_of_seats(campaign)}
    store(file, campaign_id, seat_tokens)
    return seats.described(campaign_id, file.ruleset, campaign, seat_tokens, site)


def store(file: CampaignFile, campaign_id: str = "", seat_tokens: Mapping[str, str] = {}) -> str:
    """Stores it as a new campaign with those seats' links, unless it is here already. Gives its id."""
    campaign_id = campaign_id or seats.campaign_id_from(tokens.fresh())
    # The slow work comes first, since it needs no lock.
    check_whole(file)
    if file.warroom_campaign == 1:
        file = _with_corrections_marked(file)
    redrawn = _redrawn_pictures(file)
    with sql.locked(campaign_id):
        # A repeat must not bring back a link that has been cancelled since.
        if not Campaign.objects.filter(id=campaign_id).exists():
            _save(campaign_id, file, redrawn)
            for seat, token in seat_tokens.items():
                seats.issue(campaign_id, seat, token)
    return campaign_id


def _with_corrections_marked(file: CampaignFile) -> CampaignFile:
    marked = marked_log(ruleset_called(file.ruleset), file.steps, file.log, file.seeds)
    steps = [replace(step, marks=marked.marks.get(number, [])) for number, step in enumerate(file.steps)]
    return replace(file, steps=steps, log=list(marked.lines.values()))


def _redrawn_pictures(file: CampaignFile) -> dict[str, bytes]:
    """Gives the pictures that were not in our own encoding, now in it."""
    redrawn = {}
    for name in file.pictures:
        sent = file.picture(name)
        stored = pictures.as_stored(sent)
        if stored != sent:
            redrawn[name] = stored
    return redrawn


def _save(campaign_id: str, file: CampaignFile, redrawn: Mapping[str, bytes]) -> None:
    state = compact(file.state)
    campaign = saves.load(ruleset_called(file.ruleset), state)
    game = msgspec.json.encode(campaign.game)
    try:
        with transaction.atomic():
            Campaign.objects.create(
                id=campaign_id,
                ruleset=file.ruleset,
                seed=file.seed,
                join_code=tokens.join_code(),
                watch_code=tokens.fresh(),
                created_at=int(time.time()),
                deadline=next_clock_move(campaign),
                version=len(file.steps) - 1,
                state=state,
            )
            Entry.objects.bulk_create(_entry_row(campaign_id, number, step) for number, step in enumerate(file.steps))
            LogLine.objects.bulk_create(_line_row(campaign_id, line) for line in file.log)
            Record.objects.bulk_create(_record_row(campaign_id, record) for record in file.records)
            for name in file.pictures:
                data = redrawn.get(name) or file.picture(name)
                # The game names a map's backdrop, and never a photo.
                is_photo = name.encode() not in game
                Picture.objects.create(campaign_id=campaign_id, name=name, data=data, is_photo=is_photo)
    except IntegrityError:
        raise Refusal("That campaign file is damaged: it has a line of its log, or a record, twice.") from None


def _entry_row(campaign_id: str, number: int, step: PackedEntry) -> Entry:
    return Entry(
        campaign_id=campaign_id,
        number=number,
        key_hash=f"imported {number}",
        move=compact(step.move),
        rolls=msgspec.json.encode(step.rolls),
        receipt=msgspec.json.encode(step.receipt),
        position=step.position,
        chapter=step.chapter,
        marks=msgspec.json.encode(step.marks) if step.marks else None,
    )


def _line_row(campaign_id: str, line: StoredLine) -> LogLine:
    return LogLine(campaign_id=campaign_id, **asdict(line) | {"line": msgspec.json.encode(line.line)})


def _record_row(campaign_id: str, record: StoredRecord) -> Record:
    return Record(campaign_id=campaign_id, **asdict(record) | {"data": compact(record.data)})
