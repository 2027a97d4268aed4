from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def vacuum(apps: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("VACUUM")


class Migration(migrations.Migration):
    """Version 1.0.0 left deleted addresses readable in SQLite's free space."""

    atomic = False
    dependencies = [("accounts", "0001_initial")]
    operations = [migrations.RunPython(vacuum, migrations.RunPython.noop, elidable=True)]
