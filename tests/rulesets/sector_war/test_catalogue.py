import pytest
from msgspec.structs import asdict

from tests.rulesets.sector_war.table import Lobby
from warroom.engine.state import GAMESMASTER
from warroom.rulesets.sector_war.rules.cards import Card, Faction
from warroom.rulesets.sector_war.rules.catalogue import AddCards, EditCard, EditFactions, RemoveCards
from warroom.rulesets.sector_war.rules.events.catalogue import CardsAdded


def edited(table, text, **changes):
    return EditCard(card=table.card(text), **asdict(table.world.cards[table.card(text)]) | changes)


def test_a_player_adds_a_missing_card_in_public_and_buys_it_at_once():
    table = Lobby()
    table.do("Ana", AddCards((Card(name="Gull picket", kind="ship", faction="meridian league", points=38, hull=4),)))
    table.buy("Ana", "Gull")
    assert [(added.by.name, added.cards) for added in table.events(CardsAdded)] == [("Ana", ("Gull picket",))]
    assert (table.contents("Ana"), table.credits("Ana")) == ([("", "Gull")], 2962)


@pytest.mark.rule("AR-8")
def test_letter_case_makes_no_second_character():
    table = Lobby()
    table.do("Ana", AddCards((Card(name="Marrow's Own", kind="squadron", points=20, unique="ILSA MARROW"),)))
    table.build("Ana", "Heron+Ilsa/commander")
    table.build("Ana", "Heron")
    table.cannot_buy("Ana", "Marrow's", "2nd", why="All cards of Ilsa Marrow must be in one fleet")


@pytest.mark.parametrize(
    ("card", "why"),
    [
        ({"name": "ranging ARRAY", "kind": "upgrade"}, "has the upgrade “ranging ARRAY” already"),
        ({"kind": "ship"}, "needs a hull"),
        ({"kind": "ship", "hull": 4, "unique": "New"}, "a unique title instead"),
        ({"kind": "upgrade", "limit": 2}, "Only a squadron has a Limit"),
        ({"kind": "upgrade", "faction": "Meridan League"}, "There is no faction “Meridan League”"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(card, why):
    Lobby().refuses("Ana", AddCards((Card(**{"name": "New", "points": 5} | card),)), why)


def test_an_owned_card_can_be_corrected_but_not_removed_or_made_into_something_else():
    table = Lobby()
    table.build("Ana", "Heron Swift")
    table.do(GAMESMASTER, edited(table, "Heron", name="Heron cutter", points=50))
    assert table.credits("Ana") == 3000 - 42 - 11
    table.refuses(GAMESMASTER, edited(table, "Swift", limit=1), "Ana owns Swift wing")
    table.refuses(GAMESMASTER, RemoveCards((table.card("Swift"),)), "Ana owns Swift wing")
    table.do(GAMESMASTER, RemoveCards(unowned=True))
    assert [card.name for card in table.world.cards.values()] == ["Heron cutter", "Swift wing"]


def test_the_gamesmaster_replaces_the_sample_with_factions_of_their_own():
    table = Lobby("Ana")
    table.do(GAMESMASTER, RemoveCards(unowned=True))
    table.do(GAMESMASTER, AddCards((Card(name="Ark", kind="ship", faction="Navy", points=50, hull=5),)))
    table.refuses(GAMESMASTER, EditFactions((Faction("Navy", "major"),)), "Ana plays Meridian League")
    table.refuses(GAMESMASTER, EditFactions((Faction("Meridian League", "major"),)), "Navy still has cards")
    table.do(GAMESMASTER, EditFactions((Faction("Meridian League", "major"), Faction("Navy", "mercenary"))))
    table.buy("Ana", "Ark")
    assert table.contents("Ana") == [("", "Ark")]
