from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_allows_demos")]

    operations = [
        migrations.AddField("entry", "marks", models.BinaryField(null=True)),
        migrations.AddField("logline", "origin", models.IntegerField(db_default=0)),
        migrations.AddField("logline", "struck", models.TextField(null=True)),
        migrations.AddIndex("logline", models.Index("campaign", "origin", name="lines_in_order")),
    ]
