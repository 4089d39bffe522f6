"""Kills servers under load, and checks that nothing is lost. Run: .venv/bin/python -m bench.disasters"""

import secrets
import tempfile
from pathlib import Path

from tests.server.disasters import kill_the_server, lose_a_node_and_the_database

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print("Two nodes, 40 players, 5 kills and 5 crashes:", lose_a_node_and_the_database(Path(folder), 40, 5, 200))
    with tempfile.TemporaryDirectory() as folder:
        print("One server, killed 200 times:", kill_the_server(Path(folder), 200, secrets.token_hex(4)))
