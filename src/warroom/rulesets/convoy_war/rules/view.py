"""What a seat sees of a Convoy War, and the standings that follow from it."""

from msgspec import Struct

from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign
from warroom.engine.text import count, signed
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.damage import Damage
from warroom.kit.reports import Filing
from warroom.kit.sealed import visible
from warroom.rulesets.convoy_war.rules.ending import voters
from warroom.rulesets.convoy_war.rules.resources import remaining
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import Battle, ConvoyWar, Fleet, NewModel, Orders


class Seen(Struct, frozen=True):
    settings: HouseRules
    fleets: dict[str, Fleet]
    applicants: dict[str, Fleet]
    sealed_orders: dict[str, Orders]
    battles: dict[str, Battle]
    filings: dict[str, Filing[tuple[Damage, ...]]]
    sitting_out: tuple[str, ...]
    awaiting_consent: dict[str, tuple[NewModel, ...]]
    sealed_votes: dict[str, bool]
    voters: tuple[str, ...]
    my_resources: Working | None


Sight = View[Seen]


def view(campaign: Campaign[ConvoyWar], viewer: Viewer) -> Seen:
    game = campaign.game
    mine = game.fleets.get(viewer.player or "")
    return Seen(
        settings=game.settings,
        fleets=dict(game.fleets),
        applicants=dict(game.applicants),
        sealed_orders=visible(game.sealed_orders, viewer),
        battles={battle.id: battle for battle in game.battles.values() if battle.status != "dropped"},
        filings=dict(game.filings),
        sitting_out=tuple(game.sitting_out),
        awaiting_consent=dict(game.awaiting_consent),
        sealed_votes=visible(game.sealed_votes, viewer),
        voters=tuple(voters(campaign)),
        my_resources=remaining(mine.purse, game.settings) if mine else None,
    )


def my_fleet(view: Sight) -> Fleet:
    return view.game.fleets[view.me or ""]


def name_of_model(view: Sight, model_id: str) -> str:
    names = (model.name for fleet in view.game.fleets.values() for model in fleet.models if model.id == model_id)
    return next(names, "a model that is not in this campaign")


def victory_points(fleet: Fleet, rules: HouseRules) -> Working:
    decisive, marginal = fleet.results.get("decisive", 0), fleet.results.get("marginal", 0)
    for_decisive, for_marginal = decisive * rules.decisive_vp, marginal * rules.marginal_vp
    terms = (
        Term(f"{count(decisive, 'decisive win')} × {rules.decisive_vp}", signed(for_decisive), "CW-12"),
        Term(f"{count(marginal, 'marginal win')} × {rules.marginal_vp}", signed(for_marginal), "CW-12"),
    )
    return Working("Victory Points", for_decisive + for_marginal, terms)


def fleet_points(fleet: Fleet) -> Working:
    lost = [model.points for model in fleet.models if not model.hull_left]
    afloat = fleet.points
    terms = (
        Term(f"{count(len(fleet.models), 'model')} on the roster", f"{afloat + sum(lost):,}", "CW-1"),
        Term(f"{len(lost)} lost", f"−{sum(lost):,}", "CW-13"),
    )
    return Working("Fleet points", afloat, terms)


def standings(view: Sight) -> list[Standing]:
    """Most Victory Points, then the larger surviving fleet (CW-19)."""
    figures, notes = {}, {}
    for player, fleet in view.game.fleets.items():
        figures[player] = (victory_points(fleet, view.game.settings), fleet_points(fleet))
        results = fleet.results.get
        won = results("decisive", 0) + results("marginal", 0)
        notes[player] = f"{won} won, {results('draw', 0)} drawn, {results('defeat', 0)} lost"
    return rank(figures, notes)
