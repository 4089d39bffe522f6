"""What a report of an Encounter may say (SZ-14, SZ-20, SZ-23, SZ-31, SZ-32, SZ-36)."""

from collections.abc import Mapping

from warroom.engine.actions import Choices
from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.kit.damage import after, check_damage
from warroom.rulesets.sea_zones.rules.battle_sheet import fielded_choices
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.scoring import teams_that_conceded
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter, Model, Party, claim


def report_choices(encounter: Encounter, players: Mapping[str, Player]) -> dict[str, Choices]:
    names = {player: str(players[player]) for player in encounter.parties}
    flying = {player: names[player] for player, party in encounter.parties.items() if party.aim("air_superiority")}
    why_not_flying = "Tiny Flyers are counted only for a player who holds Air Superiority."
    return {
        "fielded": fielded_choices(encounter),
        "players": Choices(names, lambda _: "Name a player who took part.", "SZ-36"),
        "exits": _exit_choices(encounter, players),
        "claims": _claim_choices(encounter, players),
        "flyers": Choices(flying, lambda _: why_not_flying, "SZ-20"),
    }


def _exit_choices(encounter: Encounter, players: Mapping[str, Player]) -> Choices:
    labels = {
        model.id: f"{model.name}, for {players[player]}"
        for player, party in encounter.parties.items()
        for model in party.force.models
        if _scores_by_leaving(model, party)
    }
    return Choices(labels, lambda _: "No objective depends on that model leaving the table.", "SZ-14")


def _scores_by_leaving(model: Model, party: Party) -> bool:
    if model.kind == "base":
        return False
    if model.kind == "transport":
        return party.aim("supply_convoy") is not None
    if model.size in ("small", "medium"):
        return party.aim("hit_and_run") is not None
    return party.aim("breakthrough") is not None


def _claim_choices(encounter: Encounter, players: Mapping[str, Player]) -> Choices:
    labels = {}
    hints = {}
    for player, party in encounter.parties.items():
        for aim in party.aims:
            objective = OBJECTIVES[aim.objective]
            if objective.is_claimed:
                key = claim(player, aim.objective)
                labels[key] = f"{objective.name}, by {players[player]}"
                hints[key] = objective.how
    return Choices(labels, lambda _: "Nobody holds that objective, or it follows from the losses.", "SZ-14", hints)


def check_report(report: BattleReport, encounter: Encounter, rules: HouseRules) -> None:
    _check_losses(report, encounter, rules)
    if teams_that_conceded(report, encounter) == encounter.teams:
        if encounter.pairs:
            raise Refusal("A pair concedes together, and only one pair can have conceded.", "SZ-38")
        raise Refusal("Not everyone can have conceded.", "SZ-32")
    in_the_middle = [player for player in encounter.parties if claim(player, "control_center") in report.achieved]
    if len({encounter.team(player) for player in in_the_middle}) > 1:
        holder = "pair" if encounter.pairs else "player"
        raise Refusal(f"Only one {holder} can have the middle of the table to themselves.", "SZ-23")
    _check_flyers(report, encounter)


def _check_losses(report: BattleReport, encounter: Encounter, rules: HouseRules) -> None:
    fielded = encounter.fielded()
    check_damage(report.losses, fielded, "SZ-31")
    harmed = [(after(fielded[loss.model], loss), loss.by) for loss in report.losses]
    uncredited = [model.name for model, scorer in harmed if not scorer and model.is_crippled(rules)]
    if uncredited and encounter.is_free_for_all:
        raise Refusal(f"Say which opponent is credited with {listed(uncredited)}.", "SZ-36")
    for model, scorer in harmed:
        if scorer and any(encounter.parties[friend].force.has(model.id) for friend in encounter.team(scorer)):
            raise Refusal(f"{model.name} cannot be credited to its own side.", "SZ-36")
        if not model.hull_left and model.id in report.exited:
            raise Refusal(f"{model.name} was {model.fate}, so it did not leave the table.", "SZ-31")


def _check_flyers(report: BattleReport, encounter: Encounter) -> None:
    flying = [flyers.player for flyers in report.flyers]
    for player in flying:
        aim = encounter.parties[player].aim("air_superiority")
        if flying.count(player) > 1 or (aim and not set(encounter.team(aim.victim)).isdisjoint(flying)):
            raise Refusal("Air Superiority needs the enemy to have no Tiny Flyer left, so count one side's.", "SZ-20")
