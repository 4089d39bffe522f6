"""Copying a stored campaign, which is much quicker than playing it again."""

from django.db import transaction

from warroom.storage import seats, sql, tokens
from warroom.storage.models import Campaign, Entry, LogLine, Record


@transaction.atomic
def clone_campaign(campaign_id):
    """Gives the id of the copy, which has no seats."""
    row = Campaign.objects.get(id=campaign_id)
    row.id = seats.campaign_id_from(tokens.fresh())
    row.join_code = tokens.join_code()
    row.watch_code = tokens.fresh()
    row.save(force_insert=True)
    for table in (Entry._meta, LogLine._meta, Record._meta):
        columns = ", ".join(field.column for field in table.concrete_fields if field.name != "campaign")
        sql.write(
            f"INSERT INTO {table.db_table} (campaign_id, {columns})"
            f" SELECT %s, {columns} FROM {table.db_table} WHERE campaign_id = %s",
            (row.id, campaign_id),
        )
    return row.id
