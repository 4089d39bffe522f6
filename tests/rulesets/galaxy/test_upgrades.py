"""A campaign of stored format 1 kept sentences in its state. They must read as they did."""

import msgspec
import pytest

from tests.rulesets.galaxy.table import Table
from warroom.engine import saves
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.broadcasts import Allow
from warroom.rulesets.galaxy.rules.events.battles import Points
from warroom.rulesets.galaxy.rules.events.news import BroadcastSent, DistressCalled


def open_as_format_1(table, change):
    """Stores the table's campaign in format 1 with `change` made to its game, and opens it again."""
    campaign = msgspec.to_builtins(table.campaign)
    game = campaign["game"]
    del game["accounts"], game["false_marks"]
    for fleet in game["fleets"].values():
        fleet.pop("briefing", None)
    change(game)
    table.campaign = saves.load(RULESET, msgspec.json.encode({"format": 1, "game_format": 1, "campaign": campaign}))


def news(kind, text, location="2"):
    return {"kind": kind, "turn": 1, "location": location, "text": text}


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("battle", "Battle detected at Star2 (2)."),
        ("distress", "Distress call from Star2 (2), an agri world: under attack by the Orks fleet."),
        ("distress", "Distress call from Far, a Way (2), a research station: under attack by the fleet of Ben."),
        ("distress", "Distress call from 2, a mixed forge/research station world: under attack by the Tau fleet."),
        ("distress", "Distress call from Star2 (2), a big hive world: under attack by the Orks fleet."),
        ("broadcast", "\ue000Ana\ue0ff broadcasts, marking Star2 (2): “Ben said (3): “go””"),
        ("broadcast", "An unsigned broadcast: “Keep out, marking Star3 (3): “now””"),
    ],
)
def test_old_news_reads_as_it_did(kind, text):
    table = Table()
    open_as_format_1(table, lambda game: game.update(news=[news(kind, text)], marks=[news(kind, text)]))
    game = table.view(GUEST).game
    assert [(item.kind, item.text) for item in game.news + game.marks] == [(kind, text), (kind, text)]


@pytest.mark.rule("GX-25")
def test_old_news_that_had_yet_to_go_out_goes_out_as_events():
    table = Table()
    call = news("distress", "Distress call from Star2 (2), an agri world: under attack by the Orks fleet.")
    request = {"sender": "p2", "news": news("broadcast", "An unsigned broadcast: “Hello”", "")}
    open_as_format_1(table, lambda game: game.update(rumours=[call], requests={"1": request}))
    table.do(GAMESMASTER, Allow())
    table.move()
    assert table.events(BroadcastSent) == [BroadcastSent("Hello")]
    assert table.events(DistressCalled) == [DistressCalled("Star2 (2)", "agri", faction="Orks")]


def test_an_old_briefing_still_speaks_to_each_reader():
    table = Table()
    ana, ben = table.people("Ana", "Ben")
    text = f"With the results: {ana} wins and takes Star4 (4), and {ben} backs off."

    def brief_both(game):
        for player in ("p1", "p2"):
            game["fleets"][player]["briefing"] = [{"text": text, "turn": 1, "at": 0, "rule": "GX-15"}]

    open_as_format_1(table, brief_both)
    assert table.briefing("Ana") == "With the results: you win and take Star4 (4), and Ben backs off."
    assert table.briefing("Ben") == "With the results: Ana wins and takes Star4 (4), and you back off."


@pytest.mark.rule("GX-12")
def test_an_old_battle_keeps_its_points():
    table = Table()
    table.planet(4, "Ben")
    table.attack("Ana", "Ben", 4)

    def working(total, penalties, reason):
        terms = [("A full army", "1,500"), *(("Penalty", f"{each}%") for each in penalties), (reason, "−0")]
        return {
            "title": "Points",
            "total": total,
            "terms": [{"label": label, "value": value} for label, value in terms],
        }

    points = [
        working(750, (66, 6), "The difference, 50% at most (of 60%)"),
        working(1500, (6, 66), "No greater penalty"),
    ]
    open_as_format_1(table, lambda game: game["battles"]["2-4"].update(points=points))
    assert table.battle.points == (Points(750, 1500, 66, 6, 50), Points(1500, 1500, 6, 66, 0))
    assert table.cp("Ben") == 4


def test_an_old_battle_opens_though_an_override_removed_the_terms_of_its_points():
    table = Table()
    table.planet(4, "Ben")
    table.attack("Ana", "Ben", 4)
    points = [{"title": "Points", "total": total, "terms": []} for total in (750, 1500)]
    open_as_format_1(table, lambda game: game["battles"]["2-4"].update(points=points))
    assert [side.total for side in table.battle.points] == [750, 1500]
