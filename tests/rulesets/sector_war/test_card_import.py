from tests.formats.fixtures import CATALOGUE, SYSTEM
from tests.rulesets.sector_war.table import Lobby
from warroom.club.form_inputs import nested
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.state import GAMESMASTER
from warroom.formats.filling import fill
from warroom.formats.opening import read_files
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.catalogue import AddCards, RemoveCards
from warroom.rulesets.sector_war.ui.card_import import batch_of

STATION = b"""<sharedSelectionEntries><selectionEntry name="Hold the PlaceFleets" type="model">
  <profiles><profile typeName="PlaceFleets"><characteristics>
    <characteristic name="Hull Value">10</characteristic></characteristics></profile></profiles>
  <costs><cost name="pts" value="0.0"/></costs></selectionEntry></sharedSelectionEntries></gameSystem>"""


def empty_lobby():
    table = Lobby("")
    table.do(GAMESMASTER, RemoveCards(unowned=True))
    return table


def imported(table, *files):
    reading = fill(read_files(files), describe(Card), 800)
    review = RULESET.interface.widgets[AddCards].review
    return reading.rows, reading.notes + (review(table.view(GAMESMASTER), reading.rows) if review else [])


def save(table, rows):
    table.do(GAMESMASTER, read(AddCards, {"cards": rows}, from_text=True))


def batch_for(table, rows):
    return batch_of(table.view(GAMESMASTER), rows)


def guns(number):
    return [{"name": f"Gun, mark {mark}", "kind": "upgrade", "points": str(mark)} for mark in range(number)]


def test_an_objectives_free_station_is_not_put_on_sale():
    rows, notes = imported(empty_lobby(), CATALOGUE, SYSTEM.replace(b"</gameSystem>", STATION))
    assert [row["name"] for row in rows if row["kind"] == "ship"] == [
        "Lancer I-class Frigate",
        "Lancer II-class Frigate",
    ]
    assert "Left out, for having a hull but no points: “Hold the PlaceFleets”." in notes


def test_a_second_faction_is_added_without_the_cards_that_it_shares_with_the_first():
    table = empty_lobby()
    save(table, imported(table, CATALOGUE, SYSTEM)[0])
    rows, notes = imported(table, CATALOGUE.replace(b"Star Navy", b"Raiders"), SYSTEM)
    save(table, rows)
    factions = [card.faction for card in table.world.cards.values()]
    assert (factions.count("Star Navy"), factions.count("Raiders"), factions.count("")) == (5, 5, 1)
    assert "Left out 1 card that the catalogue has already: “Rail Battery”." in notes


def test_a_known_card_at_another_price_is_left_as_it_is_and_named():
    table = empty_lobby()
    save(table, imported(table, CATALOGUE, SYSTEM)[0])
    rows, notes = imported(table, CATALOGUE.replace(b"56.0", b"58.0"), SYSTEM)
    assert rows == []
    assert "other points or hull for “Lancer II-class Frigate”." in notes[-1]


def test_a_long_list_is_summed_up_and_only_its_faulty_cards_get_rows():
    ace = {"name": "Ace", "kind": "squadron", "faction": "Navy", "points": "20", "hull": "5", "unique": "Ace"}
    faulty = [
        {"name": "Ark", "kind": "ship", "points": "50"},
        {"name": "Probe", "kind": "upgrade", "points": "lots"},
        {"name": "Gun, mark 3", "kind": "upgrade", "points": "99"},
    ]
    batch = batch_for(empty_lobby(), [*guns(30), ace, *guns(2), *faulty])
    assert batch.summary == {"": "30 upgrades", "Navy": "1 squadron"}
    assert batch.rows == faulty
    assert batch.faults[0] == "“Ark” is a ship, so it needs a hull."
    assert batch.faults[1].startswith("“Probe”: Points must be a whole number")

    mended = {"cards.0.name": "Ark", "cards.0.kind": "ship", "cards.0.points": "50", "cards.0.hull": "6"}
    sent = read(AddCards, nested(describe(AddCards), {"cards": batch.text} | mended), from_text=True)
    assert sent.cards[:2] == (
        Card(name="Ark", kind="ship", points=50, hull=6),
        Card(name="Gun, mark 0", kind="upgrade", points=0),
    )
    assert sent.cards[31:] == (Card(name="Ace", kind="squadron", faction="Navy", points=20, hull=5, unique="Ace"),)


def test_a_short_list_keeps_a_row_for_each_card():
    assert batch_for(empty_lobby(), guns(20)).rows == guns(20)


def test_a_list_that_is_all_faults_gets_only_so_many_rows_and_loses_nothing():
    ships = [{"name": f"Ark {number}", "kind": "ship", "points": "50"} for number in range(300)]
    batch = batch_for(empty_lobby(), ships)
    assert batch.rows == ships[:20]
    rest = nested(describe(AddCards), {"cards": batch.text})["cards"]
    assert [row["name"] for row in rest] == [ship["name"] for ship in ships[20:]]
