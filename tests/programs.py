"""Prints the Debian packages of the programs that the tests drive and this machine lacks."""

import shutil

from tests import postgres
from tests.browser import chromium
from tests.server import nginx

if __name__ == "__main__":
    found = {
        "chromium-headless-shell fonts-dejavu-core": chromium.find(),
        "postgresql": postgres.programs(),
        "pgbouncer": postgres.PGBOUNCER,
        "nginx-light": nginx.PROGRAM,
        "curl": shutil.which("curl"),
        "openssl": shutil.which("openssl"),
    }
    print(*(packages for packages, program in found.items() if not program), end="")
