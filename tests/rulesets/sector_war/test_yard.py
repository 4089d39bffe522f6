"""The shipyard bars a button exactly when its action would be refused, though it checks less than the action does."""

from random import Random

import pytest

from warroom.club.moves import new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.refusal import Refusal
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import Club, joining
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.fleets import check_armada
from warroom.rulesets.sector_war.rules.purchases import Buy, Buying, Copy, Return
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.transfers import Refit
from warroom.rulesets.sector_war.ui.obstacles import Obstacles
from warroom.rulesets.sector_war.ui.pages import armada_page, new_berths, shop_page


def shipyard_views(seed):
    """Some of the views from which bots buy and trade."""
    random = Random(seed)
    club = Club(RULESET, random)
    campaign = new_campaign(RULESET, "Test", HouseRules(credits=700, starting_cp=6, last_turn=4), seed)
    arrivals = iter(joining(3))
    while campaign.status != "ended":
        move = next(arrivals, None) or club.next_move(campaign)
        perform(RULESET, campaign, move, Dice(seed))
        if move.seat in campaign.game.world.armadas and random.random() < 0.3:
            yield view_for(RULESET, campaign, move.seat)


def buttons(view):
    """Each action that a page has a button for, and whether the button is barred."""
    yard = armada_page(view, {}, None)["yard"]
    obstacles = Obstacles(view)
    fleets = view.game.world.armadas[view.me].fleets
    berths = list(new_berths(view))
    reasons = []
    for fleet in fleets:
        berths += [fleet.id, *(ship.id for ship in fleet.ships)]
        reasons.append((Copy(fleet.id), yard.fleet_copy(fleet)))
        for row in yard.squadrons(fleet):
            reasons += [(Copy(row.ids[0]), row.copy), (Return(row.ids[-1:]), row.remove)]
        for ship in fleet.ships:
            row = yard.ship(fleet, ship)
            reasons += [(Copy(ship.id), row.copy), (Return((ship.id,)), row.remove)]
            for upgrade, its_row in zip(ship.upgrades, row.upgrades, strict=True):
                reasons.append((Return((upgrade.id,)), its_row.remove))
                if its_row.can_move:
                    targets = [(each, other) for each in fleets for other in each.ships if other != ship]
                    reasons += [(Refit(upgrade.id, to[1].id), obstacles.to_refitting(upgrade, *to)) for to in targets]
    yield from ((action, bool(reason)) for action, reason in reasons if reason is not None)
    for to in berths:
        yield from (
            (Buy(offer.id, to), offer.is_barred) for offer in shop_page(view, {"to": to}, None).get("offers", ())
        )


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
                check_armada(view.game, action.purchase(view.game, view.me).fleets)
    assert met == {(action, is_barred) for action in (Buy, Copy, Return, Refit) for is_barred in (False, True)}
