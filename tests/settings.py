"""The real settings, on a folder that is thrown away."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory()
os.environ.update(WARROOM_DATA=_folder.name, WARROOM_URL="", WARROOM_ON_LAN="")
# Never a real installation's. `tests.postgres` sets the other.
os.environ["DATABASE_URL"] = os.environ.get("WARROOM_TEST_DATABASE_URL", "")

from warroom.server.settings import *  # noqa: E402, F403

# A file, since SQLite in memory refuses a second writer instead of making it wait.
if not os.environ.pop("DATABASE_URL"):
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/test.sqlite3"}  # noqa: F405
