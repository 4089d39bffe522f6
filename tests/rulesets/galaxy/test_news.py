import pytest

from tests.rulesets.galaxy.table import Table
from warroom.club.deputies import InviteDeputy
from warroom.club.moves import DeputyActed, EnteredForPlayer
from warroom.engine.state import ALL_SECRETS, DEPUTY, GAMESMASTER, GUEST
from warroom.rulesets.galaxy.rules.broadcasts import Allow, Broadcast, FalseBattle, FalseCall, Forbid, Retract, Rumour
from warroom.rulesets.galaxy.rules.events.news import (
    BattleDetected,
    BattlesAnnounced,
    BroadcastSent,
    DistressCalled,
    FalseLeadPublished,
)
from warroom.rulesets.galaxy.rules.invasion import DefendNothing, PressOn, Withdraw
from warroom.rulesets.galaxy.rules.natives import NoStandIn
from warroom.rulesets.galaxy.ui.star_map import common_knowledge, stars_for


def marks(table):
    return [(item.kind, item.turn, int(item.location)) for item in table.view(GUEST).game.marks]


@pytest.mark.rule("GX-23")
def test_everyone_learns_the_turn_and_location_of_a_battle_and_nothing_else():
    table = Table()
    table.planet(4, "Ben")
    table.attack("Ana", "Ben", 4)
    assert marks(table) == []
    table.lines.clear()
    table.fight("Ana", "Ben", "Ana")
    assert [line.event for line in table.lines] == [BattlesAnnounced(2, ("Star4 (4)",))]
    assert marks(table) == [("battle", 2, 4)]


@pytest.mark.rule("GX-24", "GX-3")
@pytest.mark.parametrize(("die", "calls"), [(4, False), (5, True)])
def test_a_distress_call_gives_the_planet_and_the_attackers_faction(die, calls):
    table = Table()
    table.planet(2, "", 3, kind="agri", resists_on=4, calls_on=5)
    table.dice += [1, die]
    table.move(Ana="2!")
    assert table.events(DistressCalled) == ([DistressCalled("Star2 (2)", "agri", faction="Orks")] if calls else [])
    assert marks(table) == ([("distress", 2, 2)] if calls else [])
    # The invader is shown the roll to resist, but not the roll to call.
    workings = [working for each in table.logged if each.stream == "p1" for working in each.line.workings]
    assert [term.dice for working in workings for term in working.terms] == [(1,)]


@pytest.mark.rule("GX-25")
def test_a_broadcast_needs_the_gamesmasters_leave():
    table = Table(blind="Cleo")
    table.do("Ana", Broadcast("Keep out", "2"))
    table.refuses("Ana", Broadcast("And again"), "still waiting", "GX-25")
    assert (table.events(BroadcastSent), table.view("Ben").game.requests) == ([], {})
    table.do(GAMESMASTER, Allow())
    assert table.events(BroadcastSent) == [BroadcastSent("Keep out", "Star2 (2)", *table.people("Ana"))]
    assert marks(table) == [("broadcast", 1, 2)]

    table.do("Ben", Broadcast("Guess who", unsigned=True))
    assert [item.event for item in table.view(GAMESMASTER).game.requests.values()] == [BroadcastSent("Guess who")]
    table.do(GAMESMASTER, Forbid())
    assert len(table.events(BroadcastSent)) == 1


def test_with_standing_leave_broadcasts_go_out_at_once_up_to_3_a_turn():
    table = Table(broadcasts="free")
    for number in range(3):
        table.do("Ana", Broadcast(f"Hear this {number}"))
    assert len(table.events(BroadcastSent)) == 3
    table.refuses("Ana", Broadcast("More"), "your 3 broadcasts", "GX-25")
    table.move()
    table.do("Ana", Broadcast("More"))


@pytest.mark.rule("GX-25")
def test_false_news_looks_exactly_like_true_news():
    true, false = Table("Ana Ben Cleo Dev"), Table("Ana Ben Cleo Dev")
    true.do("Ben", Broadcast("They are coming", "5", unsigned=True))
    true.do(GAMESMASTER, Allow())
    false.do(GAMESMASTER, Rumour("They are coming", "5"))
    for rumour in (FalseCall("2", "p1", "forge", "dead"), FalseBattle("2"), FalseBattle("10")):
        false.do(GAMESMASTER, rumour)
    for table in (true, false):
        table.planet(2, "", 3, kind="forge/dead", resists_on=1, calls_on=1)
        table.planet(10, "Ben")
        table.move(Ana="2!" if table is true else None, Cleo="10!")
        if table is true:
            table.do(GAMESMASTER, NoStandIn())
        table.do("Cleo", PressOn())
        table.do("Ben", DefendNothing())
    assert marks(true) == [("broadcast", 1, 5), ("battle", 2, 2), ("battle", 2, 10), ("distress", 2, 2)]
    assert (true.lines, true.view("Dev").fingerprint()) == (false.lines, false.view("Dev").fingerprint())


def test_a_false_call_must_be_one_that_could_be_true_and_can_be_taken_back():
    table = Table()
    table.refuses(GAMESMASTER, FalseCall("2", "p1", "dead"), "could be in a true call")
    table.refuses(GAMESMASTER, FalseCall("2", "p1", "hive", "hive"), "two different types")
    table.do(GAMESMASTER, FalseBattle("2"))
    table.do(GAMESMASTER, Retract())
    table.move()
    assert marks(table) == []


@pytest.mark.rule("GX-25")
def test_a_false_battle_waits_for_a_turn_in_which_there_could_have_been_a_true_one():
    table = Table(rebel="Cleo")
    table.planet(2, "Ben")
    table.refuses(GAMESMASTER, FalseCall("5", "p3", "hive"), "Only a player with an empire")
    table.do(GAMESMASTER, FalseBattle("5"))
    table.move()
    assert marks(table) == []
    table.move(Ana="2!")
    table.do("Ana", Withdraw())
    assert marks(table) == [("battle", 3, 5)]


def two_false_battles(**options):
    """The gamesmaster fakes battles at 2 and 5, and one is then fought at 2."""
    table = Table(**options)
    table.planet(2, "Ben")
    table.do(GAMESMASTER, FalseBattle("2"))
    table.do(GAMESMASTER, FalseBattle("5"))
    table.attack("Ana", "Ben", 2)
    table.fight("Ana", "Ben", "draw")
    return table


@pytest.mark.rule("GX-23", "GX-25")
def test_a_gamesmaster_who_plays_is_not_told_which_false_lead_came_true():
    table = two_false_battles(blind="Cleo")
    exposed = [
        (each.stream, each.line.event) for each in table.logged if isinstance(each.line.event, FalseLeadPublished)
    ]
    assert exposed == [(ALL_SECRETS, FalseLeadPublished(BattleDetected("Star5 (5)")))]
    assert table.view(GAMESMASTER).game.false_marks == ()


@pytest.mark.rule("GX-25")
def test_the_master_map_leaves_out_a_false_battle():
    view = two_false_battles().view(GAMESMASTER)
    assert [star.place.id for star in common_knowledge(view) if star.news] == ["2", "5"]
    assert [star.place.id for star in stars_for(view) if star.news] == ["2"]


@pytest.mark.rule("GX-25")
def test_a_false_battle_is_known_as_false_for_as_long_as_it_is_in_the_news():
    table = two_false_battles()
    table.planet(5, "Ben")
    table.attack("Ana", "Ben", 5)
    table.fight("Ana", "Ben", "draw")
    game = table.view(GAMESMASTER).game
    assert [(item.turn, item in game.false_marks) for item in game.news if item.location == "5"] == [
        (2, True),
        (3, False),
    ]


@pytest.mark.rule("GX-25", "CO-4")
def test_an_unsigned_broadcast_that_is_entered_for_a_player_does_not_name_them():
    table = Table(broadcasts="free")
    table.do("Ana", Broadcast("Guess who", unsigned=True), by=GAMESMASTER)
    readers = [each.stream for each in table.logged if isinstance(each.line.event, EnteredForPlayer)]
    assert readers == ["p1", ALL_SECRETS]


@pytest.mark.rule("GX-25", "CO-4")
def test_a_second_gamesmasters_rumour_is_not_signed_in_public():
    table = Table(broadcasts="free")
    table.do(GAMESMASTER, InviteDeputy("Dora"))
    table.do(DEPUTY, Rumour("They are coming"))
    readers = [each.stream for each in table.logged if isinstance(each.line.event, DeputyActed)]
    assert readers == [ALL_SECRETS]
