"""The tables. None is particular to a ruleset."""

from django.db import models


class Installation(models.Model):
    """One row, with what every node must share."""

    id = models.IntegerField(primary_key=True)
    secret = models.TextField()
    # Whether visitors may start demos from the front page.
    allows_demos = models.BooleanField(db_default=True)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    ruleset = models.CharField(max_length=64)
    # One a line. It gets another each time that it is reopened after its end.
    seed = models.TextField()
    join_code = models.CharField(max_length=32, unique=True)
    watch_code = models.CharField(max_length=32, unique=True)
    # Made from the front page: anyone may take any seat, bots play the rest, and it is cleared away in time.
    is_playground = models.BooleanField(default=False)
    created_at = models.BigIntegerField()
    deadline = models.BigIntegerField(null=True, db_index=True)
    # The number of the last journal entry.
    version = models.IntegerField(default=0)
    state = models.BinaryField()


class Seat(models.Model):
    """One personal link. A seat may have several."""

    token_hash = models.CharField(primary_key=True, max_length=64)
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    seat = models.CharField(max_length=16)


class Host(models.Model):
    token_hash = models.CharField(primary_key=True, max_length=64)
    is_claimed = models.BooleanField(default=False)


class Entry(models.Model):
    """One action in the journal. Entry 0 is the campaign's creation."""

    pk = models.CompositePrimaryKey("campaign", "number")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    number = models.IntegerField()
    key_hash = models.CharField(max_length=64)
    request_hash = models.CharField(max_length=64)
    move = models.BinaryField()
    rolls = models.BinaryField()
    receipt = models.BinaryField()
    position = models.BinaryField()
    # Only if this entry began one.
    chapter = models.IntegerField(null=True)
    # Only for a correction: the lines of the log that it struck out or restored.
    marks = models.BinaryField(null=True)

    class Meta:
        indexes = [models.Index("campaign", "chapter", "number", name="chapters", condition=models.Q(chapter__gte=0))]
        constraints = [models.UniqueConstraint(fields=["campaign", "key_hash"], name="each_request_acts_once")]


class LogLine(models.Model):
    """A line of the log, in the stream of its audience."""

    pk = models.CompositePrimaryKey("campaign", "stream", "number")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    stream = models.TextField()
    # In the public stream, the same as `position`. In a private one, the number that its reader sees.
    number = models.IntegerField()
    position = models.IntegerField()
    # The entry that wrote it, and the one that it belongs to. They differ if a correction put it into the past.
    entry = models.IntegerField()
    origin = models.IntegerField(db_default=0)
    line = models.BinaryField()
    # The kind of correction that took it back, as the journal's marks leave it now.
    struck = models.TextField(null=True)

    class Meta:
        indexes = [models.Index("campaign", "origin", name="lines_in_order")]


class Record(models.Model):
    """One version of a record: what stood from entry `since` to just before entry `until`."""

    pk = models.CompositePrimaryKey("campaign", "kind", "subject", "number", "since")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    kind = models.TextField()
    subject = models.TextField()
    number = models.IntegerField()
    data = models.BinaryField()
    is_secret = models.BooleanField()
    since = models.IntegerField()
    until = models.IntegerField()


class Picture(models.Model):
    id = models.BigAutoField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    # From the hash of its data.
    name = models.CharField(max_length=24)
    data = models.BinaryField()
    # For a story or a claim, rather than under a map.
    is_photo = models.BooleanField(default=False)


class Draft(models.Model):
    """The changes of an amendment that a gamesmaster has yet to save."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    changes = models.BinaryField()


class Channel(models.Model):
    """Where notices go: the club's chat, a side's, or one seat's own. Its address is secret, and is never exported."""

    id = models.BigAutoField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=16)
    service = models.CharField(max_length=60)
    address = models.TextField()
    # The campaign's page, for notices to link to.
    link = models.TextField()
    # Nothing is sent before this, since a send is under way, or has just been made, or has failed.
    rests_until = models.BigIntegerField(default=0)
    failures = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seat"], name="one_channel_a_seat")]


class Notice(models.Model):
    """The outbox."""

    id = models.BigAutoField(primary_key=True)
    channel = models.ForeignKey(Channel, models.CASCADE)
    due = models.BigIntegerField(db_index=True)
    text = models.TextField()
    # With either of these it is written only when it is sent, and only if that task or deadline is still unmet.
    task = models.TextField(default="")
    deadline = models.BigIntegerField(null=True)


class LabRun(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    created_at = models.BigIntegerField()
    started_at = models.BigIntegerField(null=True)
    is_over = models.BooleanField(default=False, db_index=True)
    study = models.BinaryField()
    # So far.
    report = models.BinaryField(null=True)
    problem = models.TextField(default="")
