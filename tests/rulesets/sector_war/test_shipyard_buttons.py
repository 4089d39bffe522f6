"""The shipyard bars a button exactly when its action would be refused, though it checks less than the action does."""

from random import Random

import pytest

from warroom.club.moves import new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.refusal import Refusal
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.limits import check_armada
from warroom.rulesets.sector_war.rules.purchase_plans import plan_purchase
from warroom.rulesets.sector_war.rules.purchases import Buy, Buying, Copy, Return
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.transfers import Refit
from warroom.rulesets.sector_war.ui.armada_page import build_armada_page
from warroom.rulesets.sector_war.ui.refit_page import build_refit_page
from warroom.rulesets.sector_war.ui.shop_page import build_shop_page


def shipyard_views(seed):
    """Some of the views from which bots buy and trade."""
    random = Random(seed)
    club = BotClub(RULESET, random)
    campaign = new_campaign(RULESET, "Test", HouseRules(credits=700, starting_cp=6, last_turn=4), seed)
    arrivals = iter(join_moves(3))
    while campaign.status != "ended":
        move = next(arrivals, None) or club.next_move(campaign)
        perform(RULESET, campaign, move, Dice(seed))
        if move.seat in campaign.game.world.armadas and random.random() < 0.3:
            yield view_for(RULESET, campaign, move.seat)


def buttons(view):
    """Each action that a page has a button for, and whether the button is barred."""
    page = build_armada_page(view, {})
    berths = list(page.new_fleet_sites)
    for fleet in page.fleets:
        berths += [fleet.id, *(ship.id for ship in fleet.ships)]
        upgrades = [upgrade for ship in fleet.ships for upgrade in ship.upgrades]
        for row in (fleet, *fleet.ships, *fleet.squadrons):
            if row.copy:
                yield Copy(row.copy.target), bool(row.copy.obstacle)
        for row in (*fleet.ships, *fleet.squadrons, *upgrades):
            if row.remove:
                yield Return((row.remove.target,)), bool(row.remove.obstacle)
        for upgrade in upgrades:
            if upgrade.can_move:
                for _, ships in build_refit_page(view, {"upgrade": upgrade.id}).upgrade.ships:
                    yield from ((Refit(upgrade.id, ship.id), bool(ship.obstacle)) for ship in ships)
    for to in berths:
        if shop := build_shop_page(view, {"to": to}):
            yield from ((Buy(offer.id, to), offer.is_barred) for offer in shop.offers)


@pytest.mark.rule("AR-3", "AR-6", "AR-8", "AR-24")
def test_a_button_is_barred_exactly_when_its_action_is_refused_and_no_purchase_breaks_a_limit():
    met = set()
    for view in (view for seed in "12" for view in shipyard_views(seed)):
        for action, is_barred in buttons(view):
            met.add((type(action), is_barred))
            if is_barred:
                with pytest.raises(Refusal):
                    action.check(view, "")
                continue
            action.check(view, "")
            if isinstance(action, Buying):
                purchase = plan_purchase(view.game, view.me, action.shopping_list(view.game, view.me))
                check_armada(view.game, purchase.fleets)
    assert met == {(action, is_barred) for action in (Buy, Copy, Return, Refit) for is_barred in (False, True)}
