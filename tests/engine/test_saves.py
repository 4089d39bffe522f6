from dataclasses import replace

import pytest

from warroom.club.moves import new_campaign
from warroom.engine import saves
from warroom.rulesets import installed

RULESET = next(iter(installed().values()))
SAVE = saves.dump(RULESET, new_campaign(RULESET, "Old", RULESET.settings(), "seed"))


def test_upgrades_run_in_order_and_only_once(monkeypatch):
    monkeypatch.setattr(saves, "UPGRADES", (*saves.UPGRADES, lambda data: data.update(name=data["name"] + "er")))
    steps = (lambda game: game.update(turn=game["turn"] + 2), lambda game: game.update(turn=game["turn"] * 10))
    newer = replace(RULESET, upgrades=RULESET.upgrades + steps)
    campaign = saves.load(newer, SAVE)
    assert (campaign.name, campaign.game.turn) == ("Older", 20)
    assert saves.load(newer, saves.dump(newer, campaign)) == campaign


def test_a_newer_save_is_refused():
    newer = replace(RULESET, upgrades=(*RULESET.upgrades, lambda game: None))
    with pytest.raises(saves.TooNew, match="newer Warroom"):
        saves.load(RULESET, saves.dump(newer, saves.load(newer, SAVE)))


def test_a_game_is_upgraded_though_the_engine_s_format_is_the_same():
    newer = replace(RULESET, upgrades=(*RULESET.upgrades, lambda game: game.update(turn=7)))
    assert saves.load(newer, SAVE).game.turn == 7
