import pytest

from tests.stored import Stored, words
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER
from warroom.storage import tokens

pytestmark = pytest.mark.django_db


def tell(person, text):
    return person.browser.post(f"{person.home}story", {"title": "A ballad", "text": text, "_key": tokens.fresh()})


def test_a_story_may_be_many_short_lines():
    ana = Stored.demo().person("p1")
    assert tell(ana, "\n".join(f"Verse {number}" for number in range(1, 46))).status_code == 303
    assert "Verse 45" in words(ana.page("chronicle"))
    assert "A story is at most 400 lines, and that is 401." in words(tell(ana, "Row\n" * 401))


def test_the_end_of_the_time_lapse_has_every_story():
    demo = Stored.demo()
    ana = demo.person("p1")
    tell(ana, "We sailed at dawn")
    while demo.state().chapter == 1:
        demo.play(Move(GAMESMASTER, None, MoveOn(), 0))
    assert "We sailed at dawn" in words(ana.page(f"chronicle?at={demo.state().chapter}"))
    assert "We sailed at dawn" not in words(ana.page("chronicle?at=0"))
