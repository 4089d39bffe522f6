"""The commands that make, read, export, import and verify campaigns and their files."""

import json
import secrets
from pathlib import Path
from typing import Any

import click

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


@click.command()
@data_option
@click.option("--ruleset", "key", help="One ruleset; by default, a campaign of each.")
@click.option("--players", type=click.IntRange(min=2), default=4, show_default=True)
@click.option("--sides", default="", metavar="SIZES", help="Such as 3v3 or 2v2v2, in place of --players.")
@click.option("--turns", type=click.IntRange(0, 90), default=3, show_default=True, help="Turns already played.")
@seed_option
@link_option
@json_option
def demo(
    data: Path, key: str | None, players: int, sides: str, turns: int, seed: str | None, url: str, as_json: bool
) -> None:
    """Store campaigns that bots have played part-way, and print every seat's link."""
    from warroom.lab.study import read_side_sizes
    from warroom.rulesets import installed, ruleset_called
    from warroom.server.installation import open_installation

    rulesets = [ruleset_called(key)] if key else list(installed().values())
    sizes = read_side_sizes(sides)
    players = sum(sizes) or players
    open_installation(data)
    from warroom.storage import demos

    made = [
        demos.make_with_seats(ruleset, players, turns, seed or secrets.token_hex(32), url, sizes)
        for ruleset in rulesets
    ]
    _print_links(made, as_json)


def _print_links(made: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"campaigns": made}))
        return
    for campaign in made:
        click.echo(f"{campaign['name']} ({campaign['ruleset']})")
        for seat in campaign["seats"]:
            click.echo(f"  {seat['name']:<12} {seat['link']}")


@click.command()
@file_argument
@json_option
def read(file: Path, as_json: bool) -> None:
    """Show what Warroom makes of a list, a catalogue or a map."""
    import msgspec

    from warroom.formats import summary

    document = summary.read_path(file)
    click.echo(msgspec.json.encode(document) if as_json else "\n".join(summary.terminal_lines(document)))


@click.command()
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


@click.command("import")
@file_argument
@data_option
@link_option
@json_option
def import_campaign(file: Path, data: Path, url: str, as_json: bool) -> None:
    """Store an exported campaign, and print every seat's new link."""
    from warroom.server.installation import open_installation
    from warroom.storage.campaign_file import read_path

    sent = read_path(file)
    open_installation(data)
    from warroom.storage import export_import

    _print_links([export_import.bring_in(sent, url)], as_json)


@click.command()
@file_argument
def verify(file: Path) -> None:
    """Play an exported campaign again, and check every roll and position."""
    from warroom.storage.campaign_file import read_path
    from warroom.storage.verify import verify

    click.echo(verify(read_path(file)))


COMMANDS = (demo, read, export, import_campaign, verify)
