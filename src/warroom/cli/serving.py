"""The `serve` command."""

import io
from pathlib import Path

import click

from warroom.cli.options import USUAL_PORT, data_option, site_address
from warroom.engine.refusal import Refusal


@click.command()
@data_option
@click.option("--port", type=click.IntRange(1, 65535), default=USUAL_PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on this network in.")
@click.option("--address", help="With --lan: which of this computer's addresses goes into links.")
@click.option("--url", callback=site_address, help="The public address, when a proxy is in front.")
@click.option("--listen", metavar="ADDRESS", help="With --url: where the proxy reaches this node, if not 127.0.0.1.")
@click.option("--no-host-link", is_flag=True, help="Print none, as where the output is kept in a log.")
def serve(
    data: Path, port: int, lan: bool, address: str | None, url: str, listen: str | None, no_host_link: bool
) -> None:
    """Serve the site."""
    from django.db import connection

    from warroom.server.installation import open_installation
    from warroom.server.network import check_port
    from warroom.server.serve import run

    if lan and url:
        raise Refusal("Give --lan or --url, not both.")
    if listen and not url:
        raise Refusal("--listen goes with --url. To let phones on this network in, use --lan.")
    if address and not lan:
        raise Refusal("--address goes with --lan.")
    listening_on = check_port("0.0.0.0" if lan else listen or "127.0.0.1", port)
    lines_for_phones = []
    if lan:
        address, others = choose_address(address)
        url = f"http://{address}:{port}"
        lines_for_phones = _lines_for_phones(url, others)
    open_installation(data, url=url, is_on_lan=lan)
    from warroom.server import upkeep

    site = url or f"http://127.0.0.1:{port}"
    greeting = [f"Warroom is at {site}/", *lines_for_phones]
    greeting += _lines_for_the_host(site, port, lan=lan, gives_link=not no_host_link)
    connection.close()
    try:
        run(listening_on, port, lambda: click.echo("\n".join(greeting)))
    finally:
        upkeep.finish()


def choose_address(wanted: str | None) -> tuple[str, list[str]]:
    """Gives the address for links, and describes this computer's others."""
    from warroom.server.network import lan_addresses

    described = {each.address: f"{each.address} ({each.adapter})" for each in lan_addresses()}
    chosen = wanted or next(iter(described))
    if chosen not in described:
        raise Refusal(f"{chosen} is not an address of this computer, which has {', '.join(described.values())}.")
    del described[chosen]
    return chosen, list(described.values())


def _lines_for_phones(site: str, other_addresses: list[str]) -> list[str]:
    lines = ["Phones on this network can scan:", "", *_qr_lines(f"{site}/"), ""]
    if other_addresses:
        lines.append("If they cannot reach it, start again with --address and another of this computer's addresses:")
        lines += [f"  {each}" for each in other_addresses]
        lines.append("")
    return lines


def _lines_for_the_host(site: str, port: int, *, lan: bool, gives_link: bool) -> list[str]:
    from warroom.storage import seats

    if gives_link and not seats.has_host():
        return ["Open the host's link, and keep it private:", "", f"  {site}/host/{seats.new_host_token()}", ""]
    lines = ["For a new host's link, run the host-link command."]
    if lan:
        lines.insert(0, f"Seats taken on this computer before are still at http://127.0.0.1:{port}/")
    return lines


def _qr_lines(link: str) -> list[str]:
    """Draws a QR code as text. Its blocks are the light squares, so it is white on black in any terminal."""
    import segno

    drawn = io.StringIO()
    segno.make(link, micro=False).terminal(drawn, border=3, compact=True)
    return [f"  {click.style(line, fg='bright_white', bg='black')}" for line in drawn.getvalue().splitlines()]
