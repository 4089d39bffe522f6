import msgspec

from warroom.engine.log import Line
from warroom.engine.results import Accepted, BattleSettled, Result, Side
from warroom.engine.state import Player
from warroom.engine.text import plain

ANA = Player("p1", "Ana", "", 0)
BEN = Player("p2", "Ben", "", 1)


class Rout(Result, frozen=True, kw_only=True, tag="test.rout"):
    miles: int

    def words(self):
        return f"a rout of {self.miles} miles"


def stored_line():
    result = Rout(turn=2, sides=(Side((ANA,)), Side((BEN,))), winners=(ANA,), miles=3)
    line = Line.of(BattleSettled("2-0", result, Accepted("confirmed", BEN)), turn=2, at=0)
    return line, msgspec.json.decode(msgspec.json.encode(line))


def test_an_event_inside_another_is_read_back_as_its_own_class():
    line, stored = stored_line()
    assert msgspec.convert(stored, Line) == line
    assert type(msgspec.convert(stored, Line).event.result) is Rout


def test_a_stored_line_is_worded_afresh_from_its_event():
    _, stored = stored_line()
    stored["text"] = "Ben wins."
    assert plain(msgspec.convert(stored, Line).text) == "Ana v Ben: a rout of 3 miles (confirmed by Ben)."


def test_a_line_whose_event_is_no_longer_declared_keeps_its_words_and_its_facts():
    line, stored = stored_line()
    stored["event"]["result"]["type"] = "uninstalled.result"
    read = msgspec.convert(stored, Line)
    assert (read.text, read.event) == (line.text, stored["event"])
