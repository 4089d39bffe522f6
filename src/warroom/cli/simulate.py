"""The `simulate` command."""

import secrets
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from warroom.cli.options import json_option, seed_option
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, quoted

if TYPE_CHECKING:
    from warroom.engine.fields import Field
    from warroom.lab.findings import Report


def _house_rules(key: str, typed: tuple[str, ...]) -> dict[str, Any]:
    """Reads the values of --set or --against. Each is a preset's name, NAME=VALUE, or a JSON file."""
    from warroom.club.form_inputs import nested
    from warroom.engine.fields import describe
    from warroom.lab.study import preset_called
    from warroom.rulesets import ruleset_called

    record = describe(ruleset_called(key).settings)
    settings: dict[str, Any] = {}
    for each in typed:
        name, has_value, value = each.partition("=")
        if has_value:
            name = _setting_called(record, name.strip())
            settings |= nested(record, {name: value}) or {name: value}
        elif each.lower().endswith(".json"):
            settings |= _json_object(Path(each))
        else:
            settings |= preset_called(key, each)
    return settings


def _setting_called(record: "Field", typed: str) -> str:
    """Finds a house rule by its name, or by its title on the form."""
    for part in record.parts:
        if typed.casefold() in (part.name, part.title.casefold()):
            return part.name
    if record.part(typed.partition(".")[0]):
        return typed
    raise Refusal(
        f"There is no house rule called {quoted(typed)}; try {listed((part.name for part in record.parts), 'or')}."
    )


def _json_object(file: Path) -> dict[str, Any]:
    import msgspec

    try:
        return msgspec.json.decode(file.read_text("utf-8-sig"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(
            f"{file} is not a map or house rules as Warroom saves them. A Tiled map needs the editor."
        ) from None


def _map_in(file: Path) -> Any:
    """Reads a map file from the editor, or a file that holds only the map."""
    saved = _json_object(file)
    return saved.get("map", saved)


@click.command()
@click.argument("key", metavar="RULESET")
@click.option(
    "--games", type=click.IntRange(min=1), default=200, show_default=True, help="For each set of house rules."
)
@click.option("--players", type=click.IntRange(min=2), default=4, show_default=True)
@click.option("--sides", default="", metavar="SIZES", help="Such as 3v3 or 2v2v2, in place of --players.")
@click.option(
    "--set", "rules", multiple=True, metavar="RULE", help="NAME=VALUE, a JSON file, or a preset such as club."
)
@click.option("--against", multiple=True, metavar="RULE", help="The same, or usual, for a second set to compare.")
@click.option(
    "--map", "map_file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Saved by the editor."
)
@click.option(
    "--missing", type=click.IntRange(0, 90), help="Also play with this % absent each turn. With --report, 20."
)
@click.option("--report", "report_file", type=click.Path(dir_okay=False, path_type=Path), help="An HTML file to write.")
@click.option("--cores", "processes", type=click.IntRange(min=1), help="By default, all.")
@seed_option
@json_option
def simulate(
    key: str,
    games: int,
    players: int,
    sides: str,
    rules: tuple[str, ...],
    against: tuple[str, ...],
    map_file: Path | None,
    missing: int | None,
    report_file: Path | None,
    processes: int | None,
    seed: str | None,
    as_json: bool,
) -> None:
    """Have bots play whole campaigns, to test house rules."""
    import msgspec

    from warroom.engine.inputs import read
    from warroom.lab import findings, study

    if missing is None:
        missing = study.USUAL_MISSING if report_file else 0
    wanted = {
        "ruleset": key,
        "players": players,
        "sides": sides,
        "games": games,
        "seed": seed or secrets.token_hex(4),
        "settings": _house_rules(key, rules),
        "against": _house_rules(key, against) if against else None,
        "map": _map_in(map_file) if map_file else None,
        "missing": missing,
    }
    planned = read(study.Study, wanted)
    started = time.perf_counter()
    planned.check()
    if report_file:
        # A bad folder should be found now, and not after the long wait.
        report_file.touch()
    coming = study.play_study(planned, processes or study.usable_cores())
    with click.progressbar(coming, len(planned.jobs()), file=sys.stderr, hidden=not sys.stderr.isatty()) as played:
        report = findings.make_report(planned, list(played))
    seconds = round(time.perf_counter() - started, 2)
    if as_json:
        click.echo(msgspec.json.encode(msgspec.structs.asdict(report) | {"seconds": seconds}))
    else:
        _print_report(report, seconds)
    if report_file:
        _write_report(report, report_file)


def _print_report(report: "Report", seconds: float) -> None:
    from warroom.web.lab_report import WordedReport

    click.echo("\n".join(WordedReport(report).terminal_lines()))
    click.echo(f"{report.actions:,} actions in {seconds} seconds, with the seed {report.seed}.")


def _write_report(report: "Report", file: Path) -> None:
    from warroom.web.lab_report import as_file

    file.write_text(as_file(report), "utf-8")
