import pytest

from tests.formats.fixtures import CATALOGUE, FLEET, SYSTEM
from tests.rulesets.sector_war.table import Lobby
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.state import GAMESMASTER
from warroom.formats.filling import fill
from warroom.formats.opening import read_files, read_text
from warroom.kit.matching import best_match
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.catalogue import AddCards
from warroom.rulesets.sector_war.rules.fleet_import import ImportFleet, ListedCard
from warroom.rulesets.sector_war.rules.lobby import Enlist
from warroom.rulesets.sector_war.ui.fleet_matching import match_to_catalogue


@pytest.fixture
def table():
    table, cards = Lobby(), fill(read_files([CATALOGUE, SYSTEM]), describe(Card), 99).rows
    table.do(GAMESMASTER, read(AddCards, {"cards": cards}, from_text=True))
    table.do("Ana", Enlist("Star Navy"))
    return table


def imported(table, text):
    rows = fill([read_text(text)], describe(ListedCard), 99).rows
    return match_to_catalogue(table.view("Ana"), rows), read(ImportFleet, {"cards": rows}, from_text=True)


@pytest.mark.rule("AR-3")
def test_a_builders_list_is_matched_to_the_catalogue_and_bought_as_one_fleet(table):
    notes, fleet = imported(table, FLEET)
    table.do("Ana", fleet)
    assert (table.contents("Ana"), table.credits("Ana")) == (
        [("", "Lancer Vera Rail Dart Dart Vera")],
        3000 - 131,
    )
    assert "“Lancer II” as “Lancer II-class Frigate”" in notes[0]


def test_what_is_unknown_or_priced_otherwise_is_said_and_not_guessed(table):
    notes, fleet = imported(table, "Lancer I (48)\nLancer (1)\nZeppelin (9)")
    assert notes[:2] == [
        "“Lancer” was not matched. Did you mean “Lancer I-class Frigate” or “Lancer II-class Frigate”?",
        "Nothing in the catalogue is like “Zeppelin”.",
    ]
    assert notes[3] == "In the catalogue, Lancer I-class Frigate is 50, not 48."
    table.refuses("Ana", fleet, "No card open to you is called “Lancer”. Did you mean")
    table.refuses("Ana", ImportFleet((ListedCard("Rail Battery"),)), "list a ship before it")
    table.refuses("Ana", ImportFleet((ListedCard("Dart Squadron"),)), "no ship")


def test_a_card_of_another_faction_is_named_as_one(table):
    notes, _ = imported(table, "Cinder destroyer (72)")
    assert notes == ["“Cinder destroyer” is a card of Ashen Throne, which is not open to you."]


def test_only_the_first_few_strangers_get_a_note_each(table):
    notes, _ = imported(table, "\n".join(f"Zeppelin {letter} (9)" for letter in "ABCDEFGHIJ"))
    assert notes[8:] == ["Also not matched: “Zeppelin I” and “Zeppelin J”."]


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("KR90A Corvette", 0),
        ("kr90 corvette b", 1),
        ("Janas Light", 2),
        ("KR90 Corvette C", None),
        ("Counter Measures", 3),
        ("HSC II", 4),
    ],
)
def test_names_are_matched_across_builders_but_variants_never(wanted, found):
    names = ["KR90 Corvette A", "KR90 Corvette B", "Jana's Light", "Countermeasures", "Heavy II-class Star Cruiser"]
    assert best_match(wanted, names) == found


def test_of_two_cards_with_one_name_the_nearer_in_price_is_meant(table):
    table.do(GAMESMASTER, AddCards((Card(name="Vera Lund", kind="upgrade", points=3, unique="Vera Lund"),)))
    assert imported(table, "Lancer I (50)\n• Vera Lund (28)")[1].cards[1].kind == "commander"


def test_a_real_list_against_the_sample_cards_says_whom_to_ask():
    table = Lobby()
    table.do("Ana", Enlist("Meridian League"))
    [note], _ = imported(table, FLEET)
    assert "sample cards. Ask the gamesmaster" in note
