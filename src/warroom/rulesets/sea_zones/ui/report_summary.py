"""What a filed report says, in words, for those who are to confirm it (CO-1, SZ-36)."""

from warroom.engine.text import count, listed
from warroom.kit.damage import after
from warroom.kit.models import by_id
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.state import Account, Encounter, Loss, Model
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


def state_of(model: Model) -> str:
    if model.is_fit:
        return "unharmed"
    if model.hull_left:
        return f"left on {model.hull_left} hull"
    return "prized" if model.fate == "prized" else "sunk"


def about_side(view: SeaZonesView, subject: str, player: str) -> list[str]:
    """All that the report says of one side, besides its damage and its objectives."""
    encounter = view.game.encounters[subject]
    account = view.game.filings[subject].report or Account()
    own = by_id(encounter.sides[player].force.models)
    credited: dict[str, list[str]] = {}
    for loss in account.losses:
        if loss.model in own and (scorer := _scorer(view, encounter, loss)):
            credited.setdefault(scorer, []).append(own[loss.model].name)
    sentences = [f"Credited to {scorer}: {listed(models)}." for scorer, models in credited.items()]
    if exited := [own[model].name for model in account.exited if model in own]:
        sentences.append(f"Left by the enemy's edge: {listed(exited)}.")
    sentences += [f"{count(each.left, 'Tiny Flyer')} left." for each in account.flyers if each.player == player]
    sentences.append("Fully painted." if player in account.painted else "Not marked as fully painted.")
    if player in account.conceded:
        sentences.append("Conceded.")
    return sentences


def changes(view: SeaZonesView, subject: str) -> list[str]:
    """How a corrected report differs from the one that it replaces."""
    encounter = view.game.encounters[subject]
    filing = view.game.filings[subject]
    if not (filing.report and filing.previous and filing.previous.report):
        return []
    old = _facts(view, encounter, filing.previous.report)
    new = _facts(view, encounter, filing.report)
    return [f"{topic}: was {old[topic]}, now {fact}." for topic, fact in new.items() if fact != old[topic]]


def _facts(view: SeaZonesView, encounter: Encounter, account: Account) -> dict[str, str]:
    """By topic. Every report of one Encounter has the same topics."""
    losses = {loss.model: loss for loss in account.losses}
    flyers = {each.player: each.left for each in account.flyers}
    facts = {}
    for player, side in encounter.sides.items():
        name = view.players[player].name
        for model in side.force.models:
            loss = losses.get(model.id)
            fact = state_of(after(model, loss))
            if loss and (scorer := _scorer(view, encounter, loss)):
                fact += f" (credited to {scorer})"
            if model.id in account.exited:
                fact += " and off the enemy's edge"
            facts[f"{name}'s {model.name}"] = fact
        for aim in (*side.declared, *side.secret):
            is_claimed = f"{player}:{aim.objective}" in account.achieved
            facts[f"{name}'s {OBJECTIVES[aim.objective].name}"] = "achieved" if is_claimed else "missed"
        facts[f"{name}'s Tiny Flyers"] = str(flyers.get(player, 0))
        facts[f"{name}'s painting"] = "complete" if player in account.painted else "incomplete"
        facts[f"{name}'s game"] = "conceded" if player in account.conceded else "fought to the end"
    return facts


def _scorer(view: SeaZonesView, encounter: Encounter, loss: Loss) -> str:
    """Who is credited with a loss, by name. Empty with only one opponent, or for damage too light to score."""
    model = after(encounter.fielded()[loss.model], loss)
    if len(encounter.sides) == 2 or not model.is_crippled(view.game.settings):
        return ""
    return view.players[loss.by].name if loss.by else "nobody"
