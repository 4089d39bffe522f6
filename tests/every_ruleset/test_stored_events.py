"""Events are stored, so each must come back as it went in, today and in every later release."""

import re
from collections import Counter

import msgspec

from tests.every_ruleset.event_shapes import breaks, declared_events, shapes, stored_shapes
from tests.every_ruleset.games import games
from tests.every_ruleset.test_what_counts import corrected_campaign
from warroom.club.moves import new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.log import Line


def lines_that_bots_cause(ruleset):
    yield from (each.line for each in corrected_campaign(ruleset).log.lines_after(0))
    for game in games(ruleset):
        if game.novel:
            campaign = new_campaign(ruleset, "Test", game.settings, game.seed)
            for move in game.moves:
                yield from (each.line for each in perform(ruleset, campaign, move, Dice(game.seed)).logged)


def test_every_event_that_bots_cause_survives_storage_unchanged(ruleset):
    for line in lines_that_bots_cause(ruleset):
        assert line.has_event, line
        assert msgspec.json.decode(msgspec.json.encode(line), type=Line) == line


def test_every_event_has_a_tag_of_its_own_and_a_rulesets_has_a_prefix():
    events = declared_events()
    tags = Counter(event.__struct_config__.tag for event in events)
    assert [tag for tag, times in tags.items() if times > 1] == []
    for event in events:
        is_shared = event.__module__.startswith(("warroom.engine", "warroom.club", "warroom.history", "warroom.kit"))
        assert re.fullmatch(r"[a-z0-9_]+" if is_shared else r"[a-z_-]+\.[a-z0-9_]+", event.__struct_config__.tag), event


def test_no_stored_tag_field_or_key_has_been_renamed():
    assert breaks(stored_shapes(), shapes()) == []
    assert shapes() == stored_shapes(), "Something new is stored: see event_shapes.py for how to record it."


def test_a_rename_or_a_new_field_with_no_default_is_a_break():
    stored = {"moved": ["how!", "how=sea", "to!"]}
    assert breaks(stored, {"sailed": stored["moved"]}) == ["moved has gone"]
    assert breaks(stored, {"moved": ["how!", "how=ship", "to!"]}) == ["moved has lost how=sea"]
    assert breaks(stored, {"moved": ["how!", "how=sea", "place!"]}) == [
        "moved has lost to",
        "moved needs a default for place",
    ]
    assert breaks(stored, {"moved": [*stored["moved"], "escort", "escort.name!", "how=air"]}) == []
