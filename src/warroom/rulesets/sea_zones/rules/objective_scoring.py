"""Whether each objective was achieved, and what it adds to its holder's tally (SZ-16 to SZ-29)."""

from collections.abc import Callable

from warroom.engine.text import count
from warroom.kit.models import points_of, size_band
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, Grade
from warroom.rulesets.sea_zones.rules.state import Aim, Model, claim, percent_of
from warroom.rulesets.sea_zones.rules.victory_points import Item, Tally, Toll


def score_objectives(tally: Tally) -> None:
    """Scores all but a Port Blockade, which has to wait for the grades."""
    for aim in tally.encounter.parties[tally.player].aims:
        if aim.objective != "port_blockade":
            _SCORERS[aim.objective](tally, aim)


def score_port_blockade(tally: Tally, grade: Grade) -> None:
    aim = tally.encounter.parties[tally.player].aim("port_blockade")
    if aim and grade in VICTORIES:
        tally.achieved.add(aim.objective)
        tally.tolls.append(Toll(aim.objective, aim.victim, tally.rules.size(tally.encounter.size).blockade))


def _achieve(tally: Tally, aim: Aim, *, xp: int = 0, toll: int = 0) -> None:
    """Marks the objective as achieved, gives its holder `xp`, and takes `toll` from its victim."""
    objective = OBJECTIVES[aim.objective]
    tally.achieved.add(aim.objective)
    if xp:
        tally.bonus_xp.append(Item(objective.name, xp, objective.rule))
    if toll:
        tally.tolls.append(Toll(aim.objective, aim.victim, toll))


def _add_percent_as_vp(tally: Tally, aim: Aim, percent: int, points: int) -> None:
    objective = OBJECTIVES[aim.objective]
    vp = percent_of(points, percent)
    if vp:
        tally.bonus_vp.append(Item(f"{objective.name}: {percent}% of {points:,}", vp, objective.rule))


def _victims_losses(tally: Tally, aim: Aim, *fates: str) -> list[Model]:
    """Lists the victim's models that this player brought to one of those fates."""
    force = tally.encounter.parties[aim.victim].force
    return [model for model in tally.credited if model.fate in fates and force.has(model.id)]


def _exited(tally: Tally) -> list[Model]:
    """Lists this player's models that left by the enemy's edge."""
    force = tally.encounter.parties[tally.player].force
    return [model for model in force.models if model.id in tally.report.exited]


def _is_claimed(tally: Tally, aim: Aim) -> bool:
    return claim(tally.player, aim.objective) in tally.report.achieved


def _photographic_recon(tally: Tally, aim: Aim) -> None:
    if _is_claimed(tally, aim):
        _achieve(tally, aim, xp=tally.rules.photo_xp)


def _kill_commodore(tally: Tally, aim: Aim) -> None:
    flagship = tally.encounter.parties[aim.victim].force.commodore
    if any(model.id == flagship for model in _victims_losses(tally, aim, "destroyed", "prized")):
        _achieve(tally, aim, toll=tally.rules.commodore_xp)
        _add_percent_as_vp(tally, aim, tally.rules.commodore_percent, tally.encounter.limit)


def _eliminate_frigates(tally: Tally, aim: Aim) -> None:
    """Counts the squadron that scores most, if several were wiped out."""
    destroyed = _victims_losses(tally, aim, "destroyed")
    destroyed_by_squadron = [
        [model for model in destroyed if model.id in squadron]
        for squadron in tally.encounter.parties[aim.victim].force.squadrons
        if not any(tally.ended[frigate].hull_left for frigate in squadron)
    ]
    if destroyed_by_squadron:
        _achieve(tally, aim)
        for frigate in max(destroyed_by_squadron, key=points_of):
            tally.score_percent(frigate, tally.rules.frigates_percent, "SZ-18")


def _destroy_airships(tally: Tally, aim: Aim) -> None:
    for model in _victims_losses(tally, aim, "destroyed"):
        if model.kind == "airship" and model.size != "small":
            _achieve(tally, aim)
            tally.score_percent(model, tally.rules.airships_percent, "SZ-19")


def _air_superiority(tally: Tally, aim: Aim) -> None:
    flyers = tally.report.flyers_left(tally.player)
    if not flyers:
        return
    _achieve(tally, aim, toll=tally.rules.flyers_xp)
    if vp := flyers * tally.rules.flyer_vp:
        tally.bonus_vp.append(Item(f"Air Superiority: {count(flyers, 'Tiny Flyer')}", vp, "SZ-20"))


def _hit_and_run(tally: Tally, aim: Aim) -> None:
    tolls = {"small": tally.rules.run_small_xp, "medium": tally.rules.run_medium_xp}
    runners = [model for model in _exited(tally) if model.size in tolls and model.kind != "transport"]
    if runners:
        _achieve(tally, aim, toll=sum(tolls[model.size] for model in runners))


def _capture_code_book(tally: Tally, aim: Aim) -> None:
    """Counts the prize that gains most by the better rate."""
    percent = tally.rules.code_book_percent
    prizes = [model for model in _victims_losses(tally, aim, "prized") if model.size != "small"]
    if prizes:
        _achieve(tally, aim, xp=tally.rules.code_book_xp)
        best = max(prizes, key=lambda prize: percent_of(prize.points, percent) - tally.vp_for(prize))
        tally.score_percent(best, percent, "SZ-22")


def _control_center(tally: Tally, aim: Aim) -> None:
    if _is_claimed(tally, aim):
        _achieve(tally, aim, xp=tally.rules.center_xp)
        losses = _victims_losses(tally, aim, "destroyed", "prized")
        _add_percent_as_vp(tally, aim, tally.rules.center_percent, points_of(losses))


def _victory_at_sea(tally: Tally, aim: Aim) -> None:
    destroyed = _victims_losses(tally, aim, "destroyed")
    if destroyed:
        _achieve(tally, aim)
        _add_percent_as_vp(tally, aim, tally.rules.victory_percent, points_of(destroyed))


def _capture_terrain(tally: Tally, aim: Aim) -> None:
    if _is_claimed(tally, aim):
        _achieve(tally, aim, xp=tally.rules.terrain_xp)
        _add_percent_as_vp(tally, aim, tally.rules.terrain_percent, tally.encounter.limit)


def _breakthrough(tally: Tally, aim: Aim) -> None:
    through = [model for model in _exited(tally) if size_band(model.size) == "large"]
    if through:
        _achieve(tally, aim)
        _add_percent_as_vp(tally, aim, len(through) * tally.rules.breakthrough_percent, tally.encounter.limit)


def _supply_convoy(tally: Tally, aim: Aim) -> None:
    delivered = [model for model in _exited(tally) if model.kind == "transport"]
    if delivered:
        _achieve(tally, aim, xp=len(delivered) * tally.rules.transport_xp)


def _base_assault(tally: Tally, aim: Aim) -> None:
    """Counts a base that was held or taken as the objective achieved. Its VP are scored with the enemy's models."""
    for model in tally.ended.values():
        if model.kind != "base":
            continue
        was_held = model.hull_left > 0 and tally.encounter.base_holder == tally.player
        was_taken = model.hull_left == 0 and model in tally.credited
        if was_held or was_taken:
            _achieve(tally, aim)


_SCORERS: dict[str, Callable[[Tally, Aim], None]] = {
    "photographic_recon": _photographic_recon,
    "kill_commodore": _kill_commodore,
    "eliminate_frigates": _eliminate_frigates,
    "destroy_airships": _destroy_airships,
    "air_superiority": _air_superiority,
    "hit_and_run": _hit_and_run,
    "capture_code_book": _capture_code_book,
    "control_center": _control_center,
    "victory_at_sea": _victory_at_sea,
    "capture_terrain": _capture_terrain,
    "breakthrough": _breakthrough,
    "supply_convoy": _supply_convoy,
    "base_assault": _base_assault,
}
