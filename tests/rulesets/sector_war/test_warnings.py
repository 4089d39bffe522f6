"""What a warning or an "if you do nothing" line says is what then happens."""

import pytest

from tests.rulesets.sector_war.table import AT, Lobby, Table
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import plain
from warroom.kit.confirmation import Dispute, Void
from warroom.kit.maps import Regenerate
from warroom.rulesets.sector_war.rules.auctions import Bid, Yield
from warroom.rulesets.sector_war.rules.battles import Concede
from warroom.rulesets.sector_war.rules.cards import Bonus
from warroom.rulesets.sector_war.rules.unplayed import NotPlaying, Ready
from warroom.rulesets.sector_war.ui.battle_cards import report_card
from warroom.rulesets.sector_war.ui.catalogue_page import build_catalogue_page
from warroom.rulesets.sector_war.ui.obstacles import Obstacles


def task_of(table, name, action):
    return next(task for task in table.view(name).tasks if action in task.offers)


def warning(table, name, action):
    return plain(action.warning_for(table.view(name), task_of(table, name, action)))


def ben_is_trapped():
    table = Table(Ana="Nook: Kestrel; Mid: Heron", Ben="Nook: Cinder+Dame")
    table.move()
    return table


@pytest.mark.rule("CO-2", "AR-18")
@pytest.mark.parametrize("by_deadline", [False, True])
def test_a_dispute_costs_the_reporter_nothing_though_only_the_other_said_ready(by_deadline):
    table = ben_is_trapped()
    table.do("Ana", Ready())
    table.pick("Ana", "Ben")
    table.do("Ben", table.report(tokens={"Ben": 50}))
    table.do("Ana", Dispute("He had no tokens."))
    if_silent = task_of(table, GAMESMASTER, Void).if_silent
    if by_deadline:
        table.pass_deadline()
    else:
        table.do(GAMESMASTER, Void())
    assert (table.contents("Ben"), table.world.dead) == ([("Nook", "Cinder Dame")], {})
    assert if_silent == "It counts as never played. Every fleet stays where it is."


@pytest.mark.rule("CO-2", "AR-18")
def test_a_trapped_player_who_has_picked_a_force_is_ready_and_keeps_it():
    table = ben_is_trapped()
    table.do("Ana", Ready())
    table.pick("Ben")
    table.do(GAMESMASTER, Void())
    assert table.contents("Ben") == [("Nook", "Cinder Dame")]


@pytest.mark.rule("CO-2")
def test_an_attacker_who_alone_picked_a_force_holds_the_system():
    table = Table(Ana="Mid: Kestrel", Ben="Birch: Cinder")
    table.move(Ben="Mid")
    assert task_of(table, "Ben", Ready).if_silent == "It counts as never played. Ben moved in, and so retreats."
    table.pick("Ben")
    assert task_of(table, "Ana", Ready).if_silent == "It counts as never played. Only Ben is ready. Ana retreats."
    table.move_on()
    assert (table.contents("Ana")[0][0], table.contents("Ben")[0][0]) == ("Ash", "Mid")


@pytest.mark.rule("CO-2")
@pytest.mark.parametrize("last_word", ["pick", "cannot play"])
def test_of_picking_a_force_and_backing_out_the_later_stands(last_word):
    table = Table(Ana="Mid: Kestrel", Ben="Birch: Cinder")
    table.move(Ben="Mid")
    table.pick("Ben")
    table.do("Ben", NotPlaying())
    if last_word == "pick":
        table.pick("Ben")
    table.move_on()
    assert table.contents("Ben")[0][0] == ("Mid" if last_word == "pick" else "Birch")


@pytest.mark.rule("CO-2", "AR-18")
def test_everyone_is_told_beforehand_that_a_trapped_absentee_loses_the_fleets():
    table = ben_is_trapped()
    fate = "Only Ana is ready. Ben has nowhere to go, and loses every fleet there, with Dame Corvane gone for good."
    assert "Every fleet stays where it is." in warning(table, GAMESMASTER, Void)
    assert fate in warning(table, "Ben", NotPlaying)
    table.pick("Ana")
    assert fate in warning(table, GAMESMASTER, Void)
    assert "Nobody gets losses" not in warning(table, GAMESMASTER, Void)
    assert fate in task_of(table, "Ben", NotPlaying).if_silent
    assert warning(table, "Ana", Ready) == ""
    table.do("Ben", NotPlaying())
    assert fate in warning(table, "Ana", Ready)
    table.do("Ana", Ready())
    assert (table.contents("Ben"), list(table.world.dead)) == ([], ["Dame Corvane"])


@pytest.mark.rule("AR-18")
def test_the_warning_allows_for_another_retreat_shutting_the_only_way_out():
    table = Table(Ana="Delta: Kestrel; Nook: Heron", Ben="Nook: Cinder", Dev="Delta: Heron")
    table.move()
    table.do("Ana", Ready(), task=f"battle-1-{AT['Delta']}-0-p1")
    table.do("Ana", Ready(), task=f"battle-1-{AT['Nook']}-0-p1")
    for name in ("Ben", "Dev"):
        assert "or loses every fleet there if a retreat from another" in task_of(table, name, Ready).if_silent
    table.move_on()
    assert sorted(len(table.contents(name)) for name in ("Ben", "Dev")) == [0, 1]


@pytest.mark.rule("AR-16", "AR-18")
def test_a_concession_names_its_price():
    table = Table(Ana="Mid: Kestrel", Ben="Birch: Cinder")
    table.move(Ben="Mid")
    assert warning(table, "Ben", Concede) == (
        "Concede? Ana wins at Mid by 140, as the enemy concedes: 8 CP to Ana and 0 CP to Ben. Ben retreats."
    )
    trapped = warning(ben_is_trapped(), "Ben", Concede)
    assert "every fleet of Ben there is lost. Gone for good: Dame Corvane" in trapped
    assert "retreats" not in trapped


@pytest.mark.rule("AR-10", "AR-11")
def test_yielding_says_who_pays_what_and_whether_credits_come_back():
    table = Table({"starting_cp": 5}, Ana="Alpha: Kestrel", Ben="Beta: Cinder Bram/squadron")
    table.play_to("purchase")
    table.buy("Ana", "Bram/squadron", "1st")
    [bens], [anas] = table.units("Ben", "Bram"), table.units("Ana", "Bram")
    loses = "loses Bram Tolliver (squadron), and gets"
    assert warning(table, "Ben", Yield) == f"Give up Bram Tolliver? Ben {loses} no credits back. Ana pays 1 CP."
    assert task_of(table, "Ben", Yield).if_silent.endswith(f"Ben {loses} {bens.paid} credits back. Ana pays 1 CP.")
    table.do("Ben", Bid(2))
    assert warning(table, "Ana", Yield).endswith(
        f"Ana {loses} {anas.paid} credits back. Ana pays 1 CP and Ben pays 2 CP."
    )
    table.do("Ana", Yield())
    assert table.cp_from("bidding_wars") == [-1, -2]


@pytest.mark.rule("AR-2")
def test_the_home_that_silence_gives_is_named():
    table = Lobby()
    table.build("Ana", "Heron")
    table.build("Ben", "Ember")
    table.start()
    [wait] = table.view("Ana").waiting
    assert wait.if_silent == "The home is A, with Alpha as capital."
    table.move_on()
    assert table.world.capitals == {table.seat("Ana"): AT["Alpha"]}


def test_rolling_another_map_warns_only_if_it_would_wipe_a_drawn_one():
    table = Lobby()
    assert "you drew" in warning(table, GAMESMASTER, Regenerate)
    table.do(GAMESMASTER, Regenerate())
    assert warning(table, GAMESMASTER, Regenerate) == ""


def test_a_bonus_card_for_one_credit_says_so_in_the_singular():
    assert Bonus(name="Tip", effect="credits", cp=1, amount=1).what_it_does() == "Gain 1 credit."


@pytest.mark.rule("CO-1")
def test_whoever_confirms_a_correction_sees_what_changed_though_the_headline_is_the_same():
    table = Table(Ana="Mid: Kestrel Heron", Ben="Birch: Cinder Bram/squadron")
    table.move(Ben="Mid")
    table.pick("Ana", "Ben")
    table.do("Ana", table.report(tokens={"Ana": 30}, Ana="Kestrel=1", Ben="Cinder=1 Bram"))
    table.do("Ben", table.report(tokens={"Ana": 30}, Ana="Kestrel=3", Ben="Bram"))
    facts = report_card(table.view("Ana"), table.battle_of("Ana").id).facts
    assert [tuple(map(plain, fact)) for fact in facts] == [
        ("Ana: Kestrel frigate", "2 of 5 hull", "4 of 5 hull"),
        ("Ben: Cinder destroyer", "6 of 6 hull", "5 of 6 hull"),
        ("Ben: squadrons destroyed", "Bram Tolliver (squadron)", ""),
        ("Ana: objective points", "30", ""),
    ]


@pytest.mark.rule("AR-3", "AR-6", "AR-8")
def test_the_shipyard_says_beforehand_what_would_be_refused():
    table = Lobby()
    table.build("Ana", "Heron+Ilsa/commander+Ranging 3*Osprey")
    table.build("Ana", "Kestrel+Ranging Swift")
    first, second = table.armada("Ana").fleets
    obstacles = Obstacles(table.view("Ana"))
    assert "limited to 3 in a fleet" in obstacles.to_copying(first, first.squadrons[0])
    assert obstacles.to_copying(second, second.squadrons[0]) == ""
    assert "squadrons but no ship" in obstacles.to_returning(first, first.ships[0])
    assert "has Ranging array already" in obstacles.to_refitting(first.ships[0].upgrades[1], second, second.ships[0])
    assert "must be in one fleet" in obstacles.to_buying(table.card("Ilsa/officer"), second.ships[0].id)
    assert obstacles.to_buying(table.card("Ilsa/officer"), first.ships[0].id) == ""
    editor = build_catalogue_page(table.view(GAMESMASTER), {"card": table.card("Heron")}).editor
    assert editor.must_stay.endswith("so it must stay.")
