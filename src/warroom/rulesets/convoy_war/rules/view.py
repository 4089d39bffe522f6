"""What a seat sees of a Convoy War, and the standings that follow from it."""

from collections import Counter

from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign
from warroom.engine.text import count, signed
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.end_vote import voters
from warroom.kit.fleet_battles import Fielded
from warroom.kit.ledger import Account
from warroom.kit.pairings import PairingsView
from warroom.kit.rosters import points_afloat
from warroom.kit.sealed_choices import visible
from warroom.rulesets.convoy_war.rules.resources import LEDGER
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import BattleResult, ConvoyWar, Fleet, NewModel, Orders


class Seen(PairingsView[Fleet, Fielded, BattleResult], frozen=True, kw_only=True):
    settings: HouseRules
    accounts: dict[str, Account]
    sealed_orders: dict[str, Orders]
    awaiting_consent: dict[str, tuple[NewModel, ...]]
    sealed_votes: dict[str, bool]
    voters: tuple[str, ...]


ConvoyView = View[Seen]


def build_view(campaign: Campaign[ConvoyWar], viewer: Viewer) -> Seen:
    game = campaign.game
    return Seen(
        **Seen.fields_from(game),
        settings=game.settings,
        accounts=LEDGER.visible_accounts(campaign, viewer),
        sealed_orders=visible(game.sealed_orders, viewer),
        awaiting_consent=dict(game.awaiting_consent),
        sealed_votes=visible(game.sealed_votes, viewer),
        voters=tuple(voters(campaign)),
    )


def my_fleet(view: ConvoyView) -> Fleet:
    return view.game.fleets[view.me or ""]


def my_account(view: ConvoyView) -> Account:
    return view.game.accounts[view.me or ""]


def fleet_points(fleet: Fleet) -> Working:
    return points_afloat(fleet.models, roster_rule="CW-1", loss_rule="CW-13")


def _victory_points(fleet: Fleet, rules: HouseRules) -> Working:
    total = 0
    terms = []
    for grade in ("decisive", "marginal"):
        wins, worth = fleet.results.get(grade, 0), rules.victory_points([grade])
        total += wins * worth
        terms.append(Term(f"{count(wins, f'{grade} win')} × {worth}", signed(wins * worth), "CW-12"))
    return Working("Victory Points", total, tuple(terms))


def standings(view: ConvoyView) -> list[Standing]:
    """Ranks by Victory Points, and then by the larger surviving fleet (CW-19)."""
    figures, notes = {}, {}
    for player, fleet in view.game.fleets.items():
        figures[player] = (_victory_points(fleet, view.game.settings), fleet_points(fleet))
        tally = Counter(fleet.results)
        notes[player] = f"{tally['decisive'] + tally['marginal']} won, {tally['draw']} drawn, {tally['defeat']} lost"
    return rank(figures, notes)
