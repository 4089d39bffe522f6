"""A player has one proxy, whichever action named them."""

import pytest

from tests.rulesets.galaxy.table import Table
from warroom.club.absence import AppointProxy, BeAway
from warroom.engine.state import GUEST
from warroom.rulesets.galaxy.rules.diplomacy import NameProxy
from warroom.rulesets.galaxy.rules.invasion import Defend, PressOn

pytestmark = pytest.mark.rule("CO-4", "GX-19")
NAMINGS = [NameProxy("p3"), AppointProxy(proxy="p3")]


def attacked_while_away(naming, *also_away):
    """Ben names a proxy and goes away. Ana attacks him."""
    table = Table("Ana Ben Cleo Dev")
    table.planet(2, "Ben")
    table.do("Ben", naming)
    table.move(Ana="2!")
    for name in ("Ben", *also_away):
        table.do(name, BeAway())
    table.dice += [6]
    table.do("Ana", PressOn())
    return table


def test_the_governor_of_a_player_who_is_away_is_asked_to_defend():
    table = attacked_while_away(NameProxy("p3"))
    assert Defend in table.offered("Cleo")
    assert [task.kind for task in table.view("Cleo").asked] == ["defend"]
    table.do("Cleo", Defend("2"))
    table.fight("Cleo", "Ana", "Ben")
    assert (table.owner(2), table.at("Ana"), list(table.game.sealed_baskets)) == ("Ben", 1, ["p2"])


@pytest.mark.parametrize(("naming", "also_away"), [(NameProxy("p3"), ["Cleo"]), (NameProxy("p1"), [])])
def test_nobody_waits_for_a_governor_who_is_away_too_or_is_the_attacker(naming, also_away):
    table = attacked_while_away(naming, *also_away)
    assert (table.game.phase, table.game.planets["2"].times_undefended) == ("purchases", 1)


@pytest.mark.parametrize("first", NAMINGS)
@pytest.mark.parametrize(
    "second", [NameProxy("p4"), AppointProxy(proxy="p4"), NameProxy("nobody"), AppointProxy(proxy="nobody")]
)
def test_naming_a_proxy_either_way_replaces_the_last(first, second):
    table = Table("Ana Ben Cleo Dev")
    table.planet(2, "Ben")
    table.do("Ben", first)
    table.do("Ben", second)
    table.attack("Ana", "Ben", 2)
    assert (table.view("Cleo").game.battles, table.campaign.lets_act_for("p3", "p2")) == ({}, False)
    assert table.view("Ben").proxies == ({} if second.proxy == "nobody" else {"p2": "p4"})


def test_a_governor_stays_secret_and_out_of_the_seat():
    table = attacked_while_away(NameProxy("p3"))
    assert [name for name in ("Ana", "Ben", "Cleo", "Dev", GUEST) if table.view(name).proxies] == ["Ben", "Cleo"]
    assert not table.campaign.lets_act_for("p3", "p2")
