"""The real settings, on a folder that is thrown away."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory()
os.environ.update(WARROOM_DATA=_folder.name, WARROOM_URL="", WARROOM_ANY_HOST="")

from warroom.server.settings import *  # noqa: E402, F403
