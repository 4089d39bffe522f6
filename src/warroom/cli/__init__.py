"""The `warroom` command. Each command imports what it needs, so that `--help` is quick."""

import sys

import click

from warroom.cli import campaigns, hosting, serving, simulate
from warroom.engine.refusal import Refusal


@click.group(commands=[serving.serve, simulate.simulate, *campaigns.COMMANDS, *hosting.COMMANDS])
@click.version_option(package_name="warroom")
def warroom() -> None:
    """Runs tabletop wargame campaigns."""


def main() -> None:
    """Runs a command. An expected failure becomes one sentence on stderr, and a non-zero exit."""
    # A pipe on Windows cannot encode every character of a player's name.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        warroom.main(standalone_mode=False)
    except Refusal as refusal:
        sys.exit(refusal.sentence)
    except OSError as error:
        sys.exit(f"{error.filename or 'A file'}: {error.strerror}.")
    except click.ClickException as error:
        sys.exit(error.format_message())
    except click.Abort:
        sys.exit("Stopped.")
    except Exception as error:
        # Django's and sqlite3's errors are known by name, so that `--help` need not import either.
        if not any(kind.__name__ == "DatabaseError" for kind in type(error).__mro__):
            raise
        sys.exit(f"The database failed: {str(error).splitlines()[0]}.")
