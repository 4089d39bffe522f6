"""Options that several commands share."""

import re
from pathlib import Path

import click
import platformdirs

USUAL_PORT = 8000


def site_address(context: click.Context, option: click.Parameter, url: str | None) -> str:
    """Checks a --url option, and gives it in lower case with no slash at the end."""
    if not url:
        return ""
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", url.lower()):
        raise click.BadParameter("give an address with no path, such as https://war.example.org.")
    return url.lower().removesuffix("/")


def open_existing(data: Path) -> None:
    """Opens the installation in a data folder, and refuses a folder that holds none."""
    from warroom.server import installation

    if not installation.exists_in(data):
        raise click.ClickException(f"There is no Warroom in {data}; give the server's folder with --data.")
    installation.open_installation(data)


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="WARROOM_DATA",
    default=lambda: platformdirs.user_data_path("warroom"),
    help="The folder that holds the campaigns and their backups (or set WARROOM_DATA).",
)
link_option = click.option(
    "--url", default=f"http://127.0.0.1:{USUAL_PORT}", callback=site_address, help="The address to put in links."
)
seed_option = click.option("--seed", help="The same seed plays the same way.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The file to write."
)
campaign_argument = click.argument("campaign_id", metavar="ID")
file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
