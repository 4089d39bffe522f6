"""What the ruleset's own pages and forms need beyond the view."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from warroom.club.form_inputs import nested
from warroom.engine.fields import describe
from warroom.engine.records import EVERYONE, Records
from warroom.engine.refusal import Stale
from warroom.engine.text import number_in
from warroom.kit.damage import Damage, after, damage_inputs, read_damage
from warroom.kit.models import points_of
from warroom.kit.muster import on_show
from warroom.rulesets.sea_zones.rules.encounters import PLAY_OFF, RESULT, kind_for_size
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, SERVICE, Entry, Service
from warroom.rulesets.sea_zones.rules.reporting import REPORT, Published, Report
from warroom.rulesets.sea_zones.rules.scoring import Verdict, judge
from warroom.rulesets.sea_zones.rules.settings import SIZES, VICTORIES, HouseRules
from warroom.rulesets.sea_zones.rules.state import Account, engagements
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet
from warroom.rulesets.sea_zones.ui.report_summary import state_of

LINES_A_PAGE = 20


def _older(found: tuple[tuple[int, bytes], ...], most: int) -> int:
    """Where the next page of records starts, or 0."""
    return found[-1][0] - 1 if len(found) == most else 0


def board_page(view: SeaZonesView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    found = kept.records(RESULT, EVERYONE, number_in(query.get("until"), view.game.encounters_made), 8)
    return {"results": found, "older": _older(found, 8), "engaged": engagements(view.game)}


def encounter_page(view: SeaZonesView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    """An Encounter under way or over. With no number: the reader's own, or else their latest challenge."""
    sent = [encounter for encounter in view.game.encounters.values() if encounter.challenger == view.me]
    mine = engagements(view.game).get(view.me or "") or next(reversed(sent), None)
    number = number_in(query.get("id"), int(mine.id) if mine else 0)
    encounter = view.game.encounters.get(str(number))
    is_over = encounter is None or encounter.step == "control"
    published = kept.record(REPORT, EVERYONE, number) if is_over else None
    result = kept.record(RESULT, EVERYONE, number) if is_over else None
    return {
        "number": number,
        "encounter": encounter,
        "published": published,
        "result": result and msgspec.json.decode(result),
        "tasks": [task for task in view.tasks if task.subject == str(number)],
    }


@lru_cache(maxsize=32)
def read_published(stored: bytes) -> Published:
    return msgspec.json.decode(stored, type=Published)


def _whose(view: SeaZonesView, query: Mapping[str, str]) -> dict[str, Any]:
    fleets = view.game.fleets | view.game.applicants
    player, owners = on_show(view, query, fleets)
    return {"player": view.players.get(player), "fleet": fleets.get(player), "owners": owners}


def dockyard_page(view: SeaZonesView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    page = _whose(view, query)
    return page | {"task": view.task(f"dockyard-{page['player'].id}") if page["player"] else None}


def ledger_page(view: SeaZonesView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    page = _whose(view, query)
    if not (fleet := page["fleet"]):
        return page
    until = min(number_in(query.get("until"), fleet.ledger_lines), fleet.ledger_lines)
    found = kept.records(LEDGER, page["player"].id, until, LINES_A_PAGE)
    entries = [msgspec.json.decode(data, type=Entry) for _, data in found]
    return page | {"entries": entries, "older": _older(found, LINES_A_PAGE)}


def ship_page(view: SeaZonesView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    for owner, fleet in (view.game.fleets | view.game.applicants).items():
        for model in fleet.models:
            if model.id == query.get("id"):
                found = kept.records(SERVICE, model.id, number_in(query.get("until"), model.services), LINES_A_PAGE)
                services = [msgspec.json.decode(data, type=Service) for _, data in found]
                return {
                    "model": model,
                    "player": view.players[owner],
                    "services": services,
                    "older": _older(found, LINES_A_PAGE),
                }
    return {"model": None}


def was_for_control(rules: HouseRules, verdict: Verdict) -> bool:
    """Whether a finished Encounter had a victor, at a size that sells Control Points."""
    kinds = [PLAY_OFF, *(kind_for_size(key) for key in SIZES if rules.size(key).allows_control)]
    return verdict.kind in kinds and any(score.grade in VICTORIES for score in verdict.scores)


def verdict(view: SeaZonesView, subject: str) -> Verdict:
    return judge(view.game, view.game.encounters[subject], view.game.filings[subject].report or Account(), view.players)


def emptiest_zone(view: SeaZonesView) -> str:
    taken = [fleet.zone for fleet in view.game.fleets.values()]
    return min(view.game.settings.zones, key=taken.count)


def force_inputs(view: SeaZonesView, subject: str, offered: Container[str]) -> dict[str, str]:
    """The force form as it opens: what is sealed, or else every model if they all fit."""
    models = [model for model in my_fleet(view).models if model.id in offered]
    classes = list(dict.fromkeys(model.model_class.casefold() for model in models if model.kind == "frigate"))
    inputs = {
        f"{m.id}.squadron": str(classes.index(m.model_class.casefold()) + 1) for m in models if m.kind == "frigate"
    }
    if force := view.game.sealed_forces.get(view.me or ""):
        inputs |= {f"{model}.squadron": str(n) for n, squadron in enumerate(force.squadrons, 1) for model in squadron}
        return inputs | {f"models.{model.id}": "on" for model in force.models} | {"commodore": force.commodore}
    all_fit = points_of(models) <= view.game.encounters[subject].limit
    return inputs | {f"models.{model.id}": "on" for model in models if all_fit}


def read_force(view: SeaZonesView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    models = [name.removeprefix("models.") for name in inputs if name.startswith("models.")]
    squadrons: dict[str, list[str]] = {}
    for model in models:
        if number := inputs.get(f"{model}.squadron"):
            squadrons.setdefault(number, []).append(model)
    return {"models": models, "commodore": inputs.get("commodore") or None, "squadrons": list(squadrons.values())}


def setting_of(mark: Damage | None) -> str:
    """A model's entry on the battle sheet, as its buttons spell it."""
    if mark is None:
        return "0"
    return f"{mark.damage} prized" if mark.prized else str(mark.damage)


def read_mark(view: SeaZonesView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """Each button of the battle sheet says a model, its damage and perhaps "prized".

    With it come the entries that the tap was meant to replace. It is refused if another phone has made a newer one.
    """
    encounter = view.game.encounters[subject]
    model_id, _, wanted = inputs.get("mark", "").partition(" ")
    model = encounter.fielded().get(model_id)
    over = inputs.get(f"over.{model_id}")
    mark = encounter.sheet.get(model_id)
    if model and over is not None and setting_of(mark) not in (wanted, *over.split(",")):
        raise Stale(
            f"Another phone has marked {model.name} as {state_of(after(model, mark))}. Tap again if that is wrong."
        )
    damage, _, prized = wanted.partition(" ")
    return {"model": model_id, "damage": damage, "prized": bool(prized)}


def report_inputs(view: SeaZonesView, subject: str) -> dict[str, str]:
    """The report form as it opens: the report to be corrected, or else the battle sheet."""
    filing = view.game.filings.get(subject)
    if not filing or not (account := filing.report):
        return damage_inputs(view.game.encounters[subject].sheet.values())
    inputs = damage_inputs(account.losses) | {f"{loss.model}.by": loss.by or "" for loss in account.losses}
    inputs |= {f"{flyers.player}.flyers": str(flyers.left) for flyers in account.flyers}
    ticked = ("exited", "achieved", "painted", "conceded")
    return inputs | {f"{name}.{value}": "on" for name in ticked for value in getattr(account, name)}


def read_report(view: SeaZonesView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    encounter = view.game.encounters[subject]
    losses = [read_damage(model, inputs) | {"by": inputs.get(f"{model}.by") or None} for model in encounter.fielded()]
    flyers = [{"player": side, "left": left} for side in encounter.sides if (left := inputs.get(f"{side}.flyers"))]
    return nested(describe(Report), inputs) | {"losses": losses, "flyers": flyers}
