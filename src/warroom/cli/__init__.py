"""The `warroom` command. Each command imports what it needs, so that `--help` is quick."""

import json
import secrets
import sys
from pathlib import Path
from typing import Any

import click

from warroom.cli.lab import simulate
from warroom.cli.options import (
    USUAL_PORT,
    data_option,
    file_argument,
    json_option,
    link_option,
    seed_option,
    site_address,
)
from warroom.engine.refusal import Refusal


def _open_existing(data: Path) -> None:
    from warroom.server.installation import open_installation

    if not (data / "secret-key").exists():
        raise Refusal(f"There is no Warroom in {data}; give the server's folder with --data.")
    open_installation(data)


@click.group()
@click.version_option(package_name="warroom")
def warroom() -> None:
    """Runs tabletop wargame campaigns."""


@warroom.command()
@data_option
@click.option("--port", type=click.IntRange(1, 65535), default=USUAL_PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on this network in.")
@click.option("--url", callback=site_address, help="The public address, when a proxy on this machine is in front.")
def serve(data: Path, port: int, lan: bool, url: str) -> None:
    """Serve the site."""
    from warroom.server.installation import open_installation
    from warroom.server.serve import check_port, lan_address, run

    if lan and url:
        raise Refusal("Give --lan or --url, not both.")
    address = "0.0.0.0" if lan else "127.0.0.1"
    check_port(address, port)
    if lan:
        url = f"http://{lan_address()}:{port}"
    open_installation(data, url=url, any_host=lan)

    from django.db import connection

    from warroom.campaigns import seats

    site = url or f"http://127.0.0.1:{port}"
    if seats.has_host():
        greeting = f"Warroom is at {site}/ (for a new host's link, run the host-link command)"
        if lan:
            greeting += f"\nSeats taken on this computer before are still at http://127.0.0.1:{port}/"
    else:
        link = f"{site}/host/{seats.new_host_token()}"
        greeting = f"Warroom is running. Open the host's link, and keep it private:\n\n  {link}\n"
    connection.close()
    run(address, port, lambda: click.echo(greeting))


@warroom.command("host-link")
@data_option
@link_option
def host_link(data: Path, url: str) -> None:
    """Print a new host's link. The old one stops working."""
    _open_existing(data)
    from warroom.campaigns import seats

    click.echo(f"{url}/host/{seats.new_host_token()}")
    click.echo("The part from /host/ onwards works at any address of this Warroom.", err=True)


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
    from warroom.campaigns import demos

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
@click.argument("campaign_id", metavar="ID")
@data_option
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The file to write."
)
def export(campaign_id: str, data: Path, output: Path) -> None:
    """Write a whole campaign, secrets and all, to one file."""
    import msgspec

    _open_existing(data)
    from warroom.campaigns import archive

    output.write_bytes(msgspec.json.encode(archive.of(campaign_id)))


@warroom.command("import")
@file_argument
@data_option
@link_option
@json_option
def bring_in(file: Path, data: Path, url: str, as_json: bool) -> None:
    """Store an exported campaign, and print every seat's new link."""
    from warroom.campaigns.campaign_file import read_path
    from warroom.rulesets import ruleset_called
    from warroom.server.installation import open_installation

    sent = read_path(file)
    open_installation(data)
    from warroom.campaigns import archive, seats

    _print_links([seats.hand_out(ruleset_called(sent.ruleset), archive.store(sent), url)], as_json)


@warroom.command()
@file_argument
def verify(file: Path) -> None:
    """Play an exported campaign again, and check every roll and position."""
    from warroom.campaigns.campaign_file import read_path
    from warroom.campaigns.verify import verify

    click.echo(verify(read_path(file)))


warroom.add_command(simulate)


def main() -> None:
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
