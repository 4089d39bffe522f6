import pytest

from tests.rulesets.galaxy.table import Table
from tests.stored import Stored, words
from warroom.club.gamesmaster_actions import End
from warroom.engine.state import GAMESMASTER, SPECTATOR

pytestmark = pytest.mark.django_db


@pytest.mark.rule("CO-5")
@pytest.mark.parametrize(("conquest", "verdict"), [("2!", "Ana wins"), (None, "Ana and Ben share the victory")])
def test_the_big_screen_names_the_winners(conquest, verdict):
    table = Table("Ana Ben")
    table.move(Ana=conquest)
    table.do(GAMESMASTER, End())
    text = words(Stored.of(table.ruleset, table.campaign).person(SPECTATOR).page("screen"))
    assert verdict in text
    assert ("1 planet" in text, "1 planets" in text, "Games to play" in text) == (True, False, False)
