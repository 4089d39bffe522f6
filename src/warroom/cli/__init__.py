"""The `warroom` command. Each command imports what it needs, so that `--help` is quick."""

import json
import secrets
import sys
from pathlib import Path
from typing import Any

import click

from warroom.cli import hosting, serving, simulate
from warroom.cli.options import (
    campaign_argument,
    data_option,
    file_argument,
    json_option,
    link_option,
    open_existing,
    output_option,
    seed_option,
)
from warroom.engine.refusal import Refusal


@click.group()
@click.version_option(package_name="warroom")
def warroom() -> None:
    """Runs tabletop wargame campaigns."""


@warroom.command()
@data_option
@click.option("--ruleset", "key", help="One ruleset; by default, a campaign of each.")
@click.option("--players", type=click.IntRange(min=2), default=4, show_default=True)
@click.option("--turns", type=click.IntRange(0, 90), default=3, show_default=True, help="Turns already played.")
@seed_option
@link_option
@json_option
def demo(data: Path, key: str | None, players: int, turns: int, seed: str | None, url: str, as_json: bool) -> None:
    """Store campaigns that bots have played part-way, and print every seat's link."""
    from warroom.rulesets import installed, ruleset_called
    from warroom.server.installation import open_installation

    rulesets = [ruleset_called(key)] if key else list(installed().values())
    open_installation(data)
    from warroom.storage import demos

    made = [demos.make_with_seats(ruleset, players, turns, seed or secrets.token_hex(32), url) for ruleset in rulesets]
    _print_links(made, as_json)


def _print_links(made: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"campaigns": made}))
        return
    for campaign in made:
        click.echo(f"{campaign['name']} ({campaign['ruleset']})")
        for seat in campaign["seats"]:
            click.echo(f"  {seat['name']:<12} {seat['link']}")


@warroom.command()
@file_argument
@json_option
def read(file: Path, as_json: bool) -> None:
    """Show what Warroom makes of a list, a catalogue or a map."""
    import msgspec

    from warroom.formats import summary

    document = summary.read_alone(file)
    click.echo(msgspec.json.encode(document) if as_json else "\n".join(summary.lines(document)))


@warroom.command()
@campaign_argument
@data_option
@output_option
def export(campaign_id: str, data: Path, output: Path) -> None:
    """Write a whole campaign, secrets and all, to one file."""
    open_existing(data)
    from warroom.server.private_files import replacing
    from warroom.storage import export_import

    with replacing(output) as draft, draft.open("wb") as file:
        file.writelines(export_import.export(campaign_id))


@warroom.command("import")
@file_argument
@data_option
@link_option
@json_option
def bring_in(file: Path, data: Path, url: str, as_json: bool) -> None:
    """Store an exported campaign, and print every seat's new link."""
    from warroom.server.installation import open_installation
    from warroom.storage.campaign_file import read_path

    sent = read_path(file)
    open_installation(data)
    from warroom.storage import export_import

    _print_links([export_import.bring_in(sent, url)], as_json)


@warroom.command()
@file_argument
def verify(file: Path) -> None:
    """Play an exported campaign again, and check every roll and position."""
    from warroom.storage.campaign_file import read_path
    from warroom.storage.verify import verify

    click.echo(verify(read_path(file)))


for command in (serving.serve, simulate.simulate, *hosting.COMMANDS):
    warroom.add_command(command)


def main() -> None:
    # A Windows pipe cannot carry every name.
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
        # Django's and sqlite3's, told by name so that neither is imported for `--help`.
        if not any(kind.__name__ == "DatabaseError" for kind in type(error).__mro__):
            raise
        sys.exit(f"The database failed: {str(error).splitlines()[0]}.")
