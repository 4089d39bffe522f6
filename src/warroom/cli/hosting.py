"""The commands with which a host looks after an installation."""

from pathlib import Path

import click

from warroom.cli.options import (
    campaign_argument,
    data_option,
    file_argument,
    json_option,
    link_option,
    open_existing,
    output_option,
)


@click.command("host-link")
@data_option
@link_option
def host_link(data: Path, url: str) -> None:
    """Print a new host's link. The old one stops working."""
    open_existing(data)
    from warroom.storage import seats

    click.echo(f"{url}/host/{seats.new_host_token(is_claimed=True)}")
    click.echo("The part from /host/ onwards works at any address of this Warroom.", err=True)


@click.command()
@data_option
@json_option
def campaigns(data: Path, as_json: bool) -> None:
    """List every campaign, newest first, and then visitors' demos."""
    import msgspec

    open_existing(data)
    from warroom.storage import hosting

    found = hosting.listed(most=None)
    visitors = hosting.visitors_demos().campaigns
    if as_json:
        click.echo(msgspec.json.encode({"campaigns": found, "demos": visitors}))
        return
    for each in found:
        status = "archived" if each.archived else each.status
        click.echo(f"{each.id}  {each.ruleset:<13} {status:<10} {each.name or each.problem}")
    if not found:
        click.echo("There is no campaign yet.")
    for each in visitors:
        click.echo(f"{each.id}  {each.ruleset:<13} {'demo':<10} {each.name or each.problem}")


@click.command("visitor-demos")
@click.argument("switch", type=click.Choice(["on", "off"]), required=False)
@data_option
def visitor_demos(switch: str | None, data: Path) -> None:
    """Turn the front page's "Try a demo" on or off. Turning it off deletes visitors' demos."""
    from warroom.engine.text import count

    open_existing(data)
    from warroom.storage import hosting

    if switch:
        hosting.allow_demos(switch == "on")
    demos = hosting.visitors_demos()
    if demos.allowed:
        used = f"{demos.size / 10**6:.1f} of {demos.most_size // 10**6} MB"
        click.echo(f"Visitors' demos are on: {count(len(demos.campaigns), 'demo')}, in {used}.")
    else:
        click.echo("Visitors' demos are off.")


@click.command()
@campaign_argument
@data_option
@click.option("--undo", is_flag=True, help="Bring it back.")
def archive(campaign_id: str, data: Path, undo: bool) -> None:
    """Pause a campaign and make it read-only."""
    open_existing(data)
    from warroom.storage import hosting, tokens

    hosting.act(campaign_id, "unarchive" if undo else "archive", tokens.fresh())
    click.echo(f"{hosting.find(campaign_id).name} is {'back' if undo else 'archived'}.")


@click.command()
@campaign_argument
@data_option
@click.option("--yes", is_flag=True, help="Do not ask.")
def delete(campaign_id: str, data: Path, yes: bool) -> None:
    """Delete a campaign, after backing it up if there is room."""
    open_existing(data)
    from warroom.storage import hosting

    name = hosting.find(campaign_id).name or campaign_id
    if not yes:
        click.confirm(f"Delete {name} for everyone?", abort=True)
    about_backup = hosting.delete(campaign_id)
    click.echo(f"{name} is deleted.")
    click.echo(about_backup, err=True)


@click.command("gamesmaster-link")
@campaign_argument
@data_option
@link_option
def gamesmaster_link(campaign_id: str, data: Path, url: str) -> None:
    """Replace a gamesmaster's lost link. The log says so."""
    open_existing(data)
    from warroom.storage import hosting, tokens

    click.echo(f"{url}/seat/{hosting.act(campaign_id, 'relink_gamesmaster', tokens.fresh())}")


@click.command()
@data_option
@output_option
def backup(data: Path, output: Path) -> None:
    """Write the whole installation to one file, even while it serves."""
    open_existing(data)
    from warroom.server import backups

    backups.write(output)


@click.command()
@file_argument
@data_option
def restore(file: Path, data: Path) -> None:
    """Fill a new installation from a backup, or from an SQLite database."""
    from warroom.engine.text import count
    from warroom.server.installation import opened_to_restore

    with opened_to_restore(data):
        from warroom.server import backups

        restored = backups.restore(file)
    click.echo(f"Restored {count(restored, 'campaign')}. Every link works as it did.")


COMMANDS = (host_link, campaigns, visitor_demos, archive, delete, gamesmaster_link, backup, restore)
