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
@click.option("--url", callback=site_address, help="The public address, when a proxy is in front.")
@click.option("--listen", metavar="ADDRESS", help="With --url: where the proxy reaches this node, if not 127.0.0.1.")
@click.option("--no-host-link", is_flag=True, help="Print none, as where the output is kept in a log.")
def serve(data: Path, port: int, lan: bool, url: str, listen: str | None, no_host_link: bool) -> None:
    """Serve the site."""
    from django.db import connection

    from warroom.server.installation import open_installation
    from warroom.server.serve import check_port, lan_address, run

    if lan and url:
        raise Refusal("Give --lan or --url, not both.")
    if listen and not url:
        raise Refusal("--listen goes with --url. To let phones on this network in, use --lan.")
    address = check_port("0.0.0.0" if lan else listen or "127.0.0.1", port)
    if lan:
        url = f"http://{lan_address()}:{port}"
    open_installation(data, url=url, is_on_lan=lan)
    greeting = _greeting(url or f"http://127.0.0.1:{port}", port, lan=lan, gives_link=not no_host_link)
    connection.close()
    run(address, port, lambda: click.echo(greeting))


def _greeting(site: str, port: int, *, lan: bool, gives_link: bool) -> str:
    from warroom.campaigns import seats

    lines = [f"Warroom is at {site}/"]
    if lan:
        lines += ["Phones on this network can scan:", "", *_qr_lines(f"{site}/"), ""]
    if gives_link and not seats.has_host():
        return "\n".join(
            [*lines, "Open the host's link, and keep it private:", "", f"  {site}/host/{seats.new_host_token()}\n"]
        )
    lines += [f"Seats taken on this computer before are still at http://127.0.0.1:{port}/"] * lan
    return "\n".join([*lines, "For a new host's link, run the host-link command."])


def _qr_lines(link: str) -> list[str]:
    """Its blocks are the light squares, so the colours are set whatever the terminal's own."""
    import segno

    segno.make(link, micro=False).terminal(drawn := io.StringIO(), border=3, compact=True)
    return [f"  {click.style(line, fg='bright_white', bg='black')}" for line in drawn.getvalue().splitlines()]
