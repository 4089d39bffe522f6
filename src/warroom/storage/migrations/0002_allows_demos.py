from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [migrations.AddField("installation", "allows_demos", models.BooleanField(db_default=True))]
