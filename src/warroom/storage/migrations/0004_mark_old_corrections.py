"""Strikes out the lines that corrections had taken back before they began to mark them."""

from typing import Any

import msgspec
from django.db import migrations
from django.db.models import F

from warroom.engine.log import Line
from warroom.history.old_corrections import marked_log
from warroom.history.packed_journal import PackedEntry
from warroom.history.stored_log import StoredLine
from warroom.rulesets import installed


def mark_old_corrections(apps: Any, schema_editor: Any) -> None:
    # A backup that is being restored is migrated too, and it is not the default database.
    database = schema_editor.connection.alias
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(database)
    entries = apps.get_model("campaigns", "Entry").objects.using(database)
    lines = apps.get_model("campaigns", "LogLine").objects.using(database)
    lines.update(origin=F("entry"))
    for campaign_id in list(campaigns.filter(ruleset__in=list(installed())).values_list("id", flat=True)):
        campaign = campaigns.get(id=campaign_id)
        if msgspec.json.decode(campaign.state)["campaign"].get("last_correction"):
            _mark(campaign, entries.filter(campaign=campaign_id), lines.filter(campaign=campaign_id))


def _mark(campaign: Any, entry_rows: Any, line_rows: Any) -> None:
    columns = ("move", "rolls", "receipt", "position", "chapter")
    entries = [PackedEntry.decode(*row) for row in entry_rows.order_by("number").values_list(*columns)]
    lines = [
        StoredLine(row.stream, row.number, row.position, row.entry, msgspec.json.decode(row.line, type=Line))
        for row in line_rows
    ]
    log = marked_log(installed()[campaign.ruleset], entries, lines, campaign.seed.split("\n"))
    for number, marks in log.marks.items():
        entry_rows.filter(number=number).update(marks=msgspec.json.encode(marks))
    for stored in log.lines.values():
        if stored.struck or stored.line.corrected:
            row = line_rows.filter(stream=stored.stream, number=stored.number)
            row.update(struck=stored.struck, origin=stored.origin, line=msgspec.json.encode(stored.line))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_struck_lines")]

    operations = [migrations.RunPython(mark_old_corrections, migrations.RunPython.noop)]
