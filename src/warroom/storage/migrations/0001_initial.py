import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("ruleset", models.CharField(max_length=64)),
                ("seed", models.TextField()),
                ("join_code", models.CharField(max_length=32, unique=True)),
                ("watch_code", models.CharField(max_length=32, unique=True)),
                ("is_playground", models.BooleanField(default=False)),
                ("created_at", models.BigIntegerField()),
                ("deadline", models.BigIntegerField(db_index=True, null=True)),
                ("version", models.IntegerField(default=0)),
                ("state", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Host",
            fields=[
                ("token_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("is_claimed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("secret", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="LabRun",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("created_at", models.BigIntegerField()),
                ("started_at", models.BigIntegerField(null=True)),
                ("is_over", models.BooleanField(db_index=True, default=False)),
                ("study", models.BinaryField()),
                ("report", models.BinaryField(null=True)),
                ("problem", models.TextField(default="")),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("changes", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Channel",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("seat", models.CharField(max_length=16)),
                ("service", models.CharField(max_length=60)),
                ("address", models.TextField()),
                ("link", models.TextField()),
                ("rests_until", models.BigIntegerField(default=0)),
                ("failures", models.IntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.IntegerField()),
                ("key_hash", models.CharField(max_length=64)),
                ("request_hash", models.CharField(max_length=64)),
                ("move", models.BinaryField()),
                ("rolls", models.BinaryField()),
                ("receipt", models.BinaryField()),
                ("position", models.BinaryField()),
                ("chapter", models.IntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign", "stream", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("stream", models.TextField()),
                ("number", models.IntegerField()),
                ("position", models.IntegerField()),
                ("entry", models.IntegerField()),
                ("line", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("due", models.BigIntegerField(db_index=True)),
                ("text", models.TextField()),
                ("task", models.TextField(default="")),
                ("deadline", models.BigIntegerField(null=True)),
                ("channel", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="campaigns.channel")),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=24)),
                ("data", models.BinaryField()),
                ("is_photo", models.BooleanField(default=False)),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign")),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign",
                        "kind",
                        "subject",
                        "number",
                        "since",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("kind", models.TextField()),
                ("subject", models.TextField()),
                ("number", models.IntegerField()),
                ("data", models.BinaryField()),
                ("is_secret", models.BooleanField()),
                ("since", models.IntegerField()),
                ("until", models.IntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("token_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("seat", models.CharField(max_length=16)),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign")),
            ],
        ),
        migrations.AddConstraint(
            model_name="channel",
            constraint=models.UniqueConstraint(fields=("campaign", "seat"), name="one_channel_a_seat"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                models.F("campaign"),
                models.F("chapter"),
                models.F("number"),
                condition=models.Q(("chapter__gte", 0)),
                name="chapters",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "key_hash"), name="each_request_acts_once"),
        ),
    ]
