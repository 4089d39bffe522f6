"""Arranging sides, and ranking them. Ana, Ben, Cleo and Dev are p1 to p4."""

import pytest

from tests.history.club import FOUR, amend_as_proposed
from tests.rulesets.convoy_war.table import Table, usual_fleet
from warroom.club.absence import AppointProxy
from warroom.club.corrections import Change, Rewind
from warroom.club.deputies import Deputise
from warroom.club.gamesmaster_actions import End
from warroom.club.honours import honours
from warroom.club.members import HandOver, Join, Leave, OpenJoining
from warroom.club.side_notes import AddNote, TakeDownNote
from warroom.club.sides import DealSides, DropSides, NameSides, PickSide, PlaceOnSide, RestyleSide
from warroom.engine.endings import CampaignEnded
from warroom.engine.side_standings import rank_sides, scores_by_side
from warroom.engine.standings import rank
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.engine.working import Working
from warroom.kit.lobby import Admit, Start
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.web.side_remarks import remarks_on_sides

pytestmark = pytest.mark.rule("CO-7")


def lobby(players=FOUR, fleets=None, **members):
    """Names a side for each keyword, and places the players that it lists."""
    table = Table(players, start=False, fleets=fleets).keep_journal()
    table.usual_face = None
    table.do(GAMESMASTER, NameSides(tuple(members), players_pick=True))
    for number, names in enumerate(members.values(), 1):
        for name in names.split():
            table.do(GAMESMASTER, PlaceOnSide(table.seat(name), f"s{number}"))
    return table


def started(*players, **sides):
    table = lobby(*players, **sides)
    table.do(GAMESMASTER, Start())
    return table


def two_a_side():
    return started(Crown="Ana Ben", Rebels="Cleo Dev")


def teams(table):
    players = table.campaign.players
    return {side.name: " ".join(players[each].name for each in side.members) for side in table.game.sides.named}


def apply_late(table, name):
    table.do(GAMESMASTER, OpenJoining())
    table.do(GUEST, Join(name))
    table.do(name, EnterFleet(tuple(usual_fleet(name[0].lower()))))


@pytest.mark.parametrize(
    ("names", "refusal"),
    [
        (("Crown", "", ""), "at least 2 sides"),
        (("Crown", "CROWN"), "Two sides are called “CROWN”"),
        (("Crown", "?!"), "needs a letter"),
    ],
)
def test_sides_need_names_of_their_own(names, refusal):
    Table(start=False).refuses(GAMESMASTER, NameSides(names), refusal, "CO-7")


def test_naming_them_again_keeps_the_players_of_each_that_stays():
    table = lobby(Crown="Ana", Rebels="Ben", Guilds="Cleo")
    table.do(GAMESMASTER, NameSides(("Empire", "", "Guilds", "Exiles")))
    assert teams(table) == {"Empire": "Ana", "Guilds": "Cleo", "Exiles": ""}
    named = table.game.sides.named
    assert len({side.colours for side in named}) == len({side.badge for side in named}) == 3
    table.do(GAMESMASTER, DropSides())
    table.do(GAMESMASTER, Start())
    assert table.game.sides.are_foes("p1", "p3")
    table.refuses(GAMESMASTER, NameSides(("Crown", "Rebels")), "not possible")


def test_a_side_is_restyled_in_play_and_swaps_colours_that_are_taken():
    table = two_a_side()
    crown, rebels = table.game.sides.named
    table.refuses(GAMESMASTER, RestyleSide("s1", "rebels", "grey", "sun"), "Two sides are called")
    table.do(GAMESMASTER, RestyleSide("s1", "Empire", rebels.colours, "sun"))
    assert teams(table) == {"Empire": "Ana Ben", "Rebels": "Cleo Dev"}
    looks = [(side.colours, side.badge) for side in table.game.sides.named]
    assert looks == [(rebels.colours, "sun"), (crown.colours, rebels.badge)]


def test_players_pick_only_before_the_start_and_only_if_they_are_let():
    table = lobby(Crown="Ana", Rebels="")
    table.do("Ana", PickSide("s2"))
    table.refuses("Ben", PlaceOnSide("p2", "s1"), "Only the gamesmaster")
    table.do(GAMESMASTER, NameSides(("Crown", "Rebels"), players_pick=False))
    table.refuses("Ben", PickSide("s1"), "The gamesmaster places the players")
    table.do(GAMESMASTER, Start())
    assert teams(table) == {"Crown": "Ben Cleo", "Rebels": "Ana Dev"}
    table.refuses("Ben", PickSide("s2"), "sides are fixed")


def test_a_deal_is_even_and_spares_those_who_have_a_side_unless_it_is_afresh():
    table = lobby((*FOUR, "Eve", "Finn"), Crown="Ana Ben Cleo", Rebels="")
    table.do(GAMESMASTER, DealSides())
    assert teams(table)["Crown"] == "Ana Ben Cleo"
    table.refuses(GAMESMASTER, DealSides(), "Everyone has a side already")
    table.dice = [6, 1, 3, 4, 5, 2]
    table.do(GAMESMASTER, DealSides(afresh=True))
    assert teams(table) == {"Crown": "Ben Cleo Eve", "Rebels": "Finn Dev Ana"}
    assert len({roll.purpose for roll in table.rolls}) == 3 + 6


def test_there_is_no_start_with_everyone_on_one_side_and_an_empty_side_is_dropped():
    table = lobby(Crown="Ana Ben Cleo Dev", Rebels="", Guilds="")
    assert Start not in table.offered(GAMESMASTER)
    assert "Crown has no foe" in plain(next(remarks_on_sides(table.view(GAMESMASTER))))
    table.do("Dev", PickSide("s3"))
    table.do("Cleo", Leave())
    table.do(GAMESMASTER, Start())
    assert teams(table) == {"Crown": "Ana Ben", "Guilds": "Dev"}


def test_nothing_is_shared_in_set_up_or_with_a_player_who_was_left_out():
    table = lobby(fleets={"Ben": []}, Crown="Ana Ben", Rebels="Cleo Dev")
    assert table.view("Ben").confidants == ("p2",)
    table.do(GAMESMASTER, Start())
    table.do("Ana", AddNote("Raid Cleo"))
    assert (table.view("Ben").confidants, table.view("Ben").notes) == (("p2",), ())
    table.do("Ben", EnterFleet(tuple(usual_fleet("b"))))
    table.do(GAMESMASTER, Admit())
    assert teams(table)["Crown"] == "Ana Ben"
    assert [note.text for note in table.view("Ben").notes] == ["Raid Cleo"]


def test_a_latecomer_joins_the_smallest_side_or_the_one_that_the_gamesmaster_chose():
    table = started(Crown="Ana Ben Cleo", Rebels="Dev")
    apply_late(table, "Eve")
    table.refuses("Eve", PickSide("s1"), "sides are fixed")
    assert "would fight for Rebels" in plain(table.view(GAMESMASTER).asked[0].title)
    table.do(GAMESMASTER, PlaceOnSide("p5", "s1"))
    table.refuses(GAMESMASTER, PlaceOnSide("p1", "s2"), "Nobody changes side")
    assert table.view("Eve").confidants == ("p5",)
    table.do(GAMESMASTER, Admit())
    assert teams(table) == {"Crown": "Ana Ben Cleo Eve", "Rebels": "Dev"}


def test_a_second_gamesmaster_cannot_choose_their_own_way_in_or_read_a_foes_notes():
    table = started((*FOUR, "Eve", "Finn"), {"Eve": [], "Finn": []}, Crown="Ana Ben", Rebels="Cleo Dev")
    table.do(GAMESMASTER, Deputise("p5"))
    table.do("Ana", AddNote("Raid Cleo"))
    table.refuses("Eve", PlaceOnSide("p5", "s1"), "does not choose their own side")
    table.refuses("Eve", TakeDownNote(table.view("Ana").notes[0].id), "not your side's")


def test_a_proxy_is_never_a_foe():
    table = lobby(Crown="Ana Ben Cleo", Rebels="Dev")
    table.refuses("Ana", AppointProxy(proxy="p4"), "must be an ally", "CO-7")
    table.refuses(GAMESMASTER, AppointProxy(player="p1", proxy="p4"), "must be an ally", "CO-7")
    table.do("Ana", AppointProxy(proxy="p3"))
    table.do("Ben", AppointProxy(proxy="p1"))
    table.do("Dev", AppointProxy(proxy=GAMESMASTER))
    table.do("Cleo", PickSide("s2"))
    table.do(GAMESMASTER, Start())
    assert table.campaign.people.proxies == {"p2": "p1", "p4": GAMESMASTER}


def test_notes_are_the_sides_own_through_a_hand_over_a_departure_and_the_end():
    table = two_a_side()
    table.do("Ana", AddNote("Raid Cleo"))
    table.do("Ana", AddNote("No, Dev"))
    first, second = table.view("Ben").notes
    table.refuses("Cleo", TakeDownNote(first.id), "not your side's")
    table.do("Ben", HandOver("p2", "Zoe"))
    table.do("Ana", Leave())
    table.do("Zoe", TakeDownNote(first.id))
    table.do(GAMESMASTER, End())
    assert [table.view(name).notes for name in ("Zoe", GAMESMASTER, "Cleo")] == [(second,), (second,), ()]
    assert not any("No, Dev" in each.line.text for each in table.logged)


def test_each_side_has_its_own_room_for_notes():
    table = two_a_side()
    for number in range(30):
        table.do("Ana", AddNote(f"Plan {number}"))
    table.refuses("Ben", AddNote("One more"), "at most 30 notes")
    table.do("Cleo", AddNote("Ours"))
    assert len(table.view("Dev").notes) == 1


@pytest.mark.rule("CO-6")
def test_corrections_change_the_sides_and_leave_the_notes_with_their_authors():
    table = started(Rebels="Cleo", Crown="Ana Dev Ben")
    table.do("Ana", AppointProxy(proxy="p2"))
    table.do("Cleo", AddNote("Hold fast"))
    table.do("Cleo", KeepOrders())
    # With his placing struck out, Ben starts on the smaller side.
    assert amend_as_proposed(table, Change(table.entry_of(PlaceOnSide), "drop")) == []
    assert teams(table) == {"Crown": "Ana Dev", "Rebels": "Ben Cleo"}
    assert table.campaign.people.proxies == {}
    assert [len(table.view(name).notes) for name in FOUR] == [0, 1, 1, 0]
    table.do(GAMESMASTER, Rewind(1, "Pick again"))
    assert teams(table) == {"Crown": "", "Rebels": ""}
    assert table.view("Cleo").notes == ()


def ranked_sides(table, scores, **outcomes):
    figures = {f"p{number}": (Working("Points", score, ()),) for number, score in enumerate(scores, 1)}
    standings = rank(figures, dict.fromkeys(figures, ""), **outcomes)
    return rank_sides(table.view(GUEST), standings)


@pytest.mark.parametrize(
    ("crown", "scores", "outcomes", "expected"),
    [
        ("Ana Ben", (9, 0, 5, 5), {}, [(1, "Rebels", 10), (2, "Crown", 9)]),
        ("Ana Ben", (9, 1, 5, 5), {}, [(1, "Crown", 10), (1, "Rebels", 10)]),
        ("Ana Ben Cleo", (4, 4, 4, 5), {}, [(1, "Rebels", 5), (2, "Crown", 4)]),
        # 13 ÷ 3 is shown as 5, but is less.
        ("Ana Ben Cleo", (4, 4, 5, 5), {}, [(1, "Rebels", 5), (2, "Crown", 5)]),
        ("Ana Ben", (1, 0, 5, 5), {"winner": "p2"}, [(1, "Crown", 1), (2, "Rebels", 10)]),
        ("Ana Ben", (1, 0, 5, 5), {"out": ("p1", "p3", "p4")}, [(1, "Crown", 1), (2, "Rebels", 10)]),
    ],
)
def test_a_sides_standing_is_its_total_or_its_mean(crown, scores, outcomes, expected):
    table = started(Crown=crown, Rebels=" ".join(name for name in FOUR if name not in crown))
    rows = ranked_sides(table, scores, **outcomes)
    assert [(row.place, row.side.name, row.score) for row in rows] == expected
    by_player = {f"p{number}": score for number, score in enumerate(scores, 1)}
    assert scores_by_side(rows, by_player) == {row.side.id: row.score for row in rows}


def test_a_side_wins_as_one_when_its_foes_have_left():
    table = two_a_side()
    table.do("Cleo", Leave())
    assert table.campaign.status == "running"
    table.do("Dev", Leave())
    [ended] = table.events(CampaignEnded)
    assert plain(ended.words()) == "Only one side is left. Victory for Crown: Ana and Ben."
    view = table.view("Ana")
    victory = honours(view, table.ruleset.standings(view), [])[0]
    assert (victory.title, victory.players) == ("Victory for Crown", ("p1", "p2"))


def test_there_is_no_start_once_a_whole_side_has_left_in_set_up():
    table = lobby(Crown="Ana Ben", Rebels="Cleo Dev")
    table.do("Cleo", Leave())
    table.do("Dev", Leave())
    assert (table.campaign.status, teams(table)) == ("setup", {"Crown": "Ana Ben", "Rebels": ""})
    assert not [task for task in table.view(GAMESMASTER).tasks if task.kind == "start"]
    assert "Crown has no foe" in plain(next(remarks_on_sides(table.view(GAMESMASTER))))
    table.do("Ben", PickSide("s2"))
    table.do(GAMESMASTER, Start())
    assert teams(table) == {"Crown": "Ana", "Rebels": "Ben"}
