"""A database from before corrections marked the log has what they took back struck out as it is migrated."""

import msgspec
import pytest

from tests.every_ruleset.test_earlier_formats import exported
from warroom.history.stored_log import StoredLine
from warroom.rulesets import ruleset_called
from warroom.server import database
from warroom.storage import campaign_file, export_import, log
from warroom.storage.models import Entry, LogLine

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-6")]
BEFORE_MARKS = [("campaigns", "0002_allows_demos")]


def store_as_it_was(cursor, campaign_id, file, ruleset_key):
    encode = msgspec.json.encode
    cursor.execute(
        "INSERT INTO campaigns_campaign (id, join_code, watch_code, ruleset, seed, state, version, is_playground,"
        " created_at) VALUES (%s, %s, %s, %s, %s, %s, %s, 0, 0)",
        [*[campaign_id] * 3, ruleset_key, file.seed, campaign_file.compact(file.state), len(file.steps) - 1],
    )
    for number, step in enumerate(file.steps):
        cursor.execute(
            "INSERT INTO campaigns_entry (campaign_id, number, key_hash, request_hash, move, rolls, receipt, position)"
            " VALUES (%s, %s, %s, '', %s, %s, %s, %s)",
            [campaign_id, number, number, bytes(step.move), encode(step.rolls), encode(step.receipt), step.position],
        )
    cursor.executemany(
        "INSERT INTO campaigns_logline (campaign_id, stream, number, position, entry, line)"
        " VALUES (%s, %s, %s, %s, %s, %s)",
        [(campaign_id, each.stream, each.number, each.position, each.entry, encode(each.line)) for each in file.log],
    )


def log_of(alias, campaign_id) -> tuple[list[StoredLine], list[tuple[int, bytes]]]:
    lines = LogLine.objects.using(alias).filter(campaign=campaign_id).order_by("stream", "number")
    corrections = Entry.objects.using(alias).filter(campaign=campaign_id, marks__isnull=False).order_by("number")
    return log.stored_lines(lines), list(corrections.values_list("number", "marks"))


def test_migrating_marks_a_log_as_importing_does_and_passes_over_a_missing_ruleset(tmp_path, django_db_blocker):
    file = exported(ruleset_called("hex-conquest"))[0]
    imported = log_of("default", export_import.store(file))
    with django_db_blocker.unblock(), database.opened(tmp_path / "old.sqlite3") as old:
        database.Schema.of(old, "The copy").migrate(BEFORE_MARKS)
        with old.cursor() as cursor:
            cursor.execute("BEGIN")
            store_as_it_was(cursor, "known", file, file.ruleset)
            store_as_it_was(cursor, "unknown", file, "since-removed")
            cursor.execute("COMMIT")
        database.Schema.of(old, "The copy").migrate()
        migrated = log_of(old.alias, "known")
        unknown_lines, unknown_marks = log_of(old.alias, "unknown")
    assert migrated == imported
    assert {line.struck for line in migrated[0]} == {None, "undo", "amend", "rewind"}
    assert ([line.origin for line in unknown_lines], unknown_marks) == ([line.entry for line in unknown_lines], [])
