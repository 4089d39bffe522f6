"""The club's own events: which are history, and that each reads the same once it has been stored."""

from datetime import date

import msgspec
import pytest

from tests.rulesets.convoy_war.table import Table
from warroom.club import absence, club_night, deputies, gamesmaster_actions, members, schedule, stories
from warroom.club.house_rules import ChangeRules
from warroom.engine.log import Line
from warroom.engine.state import GAMESMASTER

SOON = date(1970, 1, 8)


@pytest.mark.parametrize(
    ("action", "is_clerical", "is_history"),
    [
        (schedule.SetSchedule(("thursday",), zone="London"), True, False),
        (schedule.AddHoliday(SOON, SOON), True, False),
        (club_night.CallNight(SOON), True, False),
        (members.ReplaceLink("p1"), True, False),
        (absence.BeAway(player="p1"), True, False),
        (absence.AppointProxy(player="p1", proxy=GAMESMASTER), True, False),
        (stories.Tell("The Narrows"), True, False),
        (schedule.SetEndDate(SOON), True, True),
        (gamesmaster_actions.Announce("Bring dice"), True, True),
        (gamesmaster_actions.Pause(), True, True),
        (members.HandOver("p1", "Zoe"), True, True),
        (deputies.Deputise("p1"), True, True),
        (gamesmaster_actions.MoveOn(), False, False),
        (members.Remove("p1"), False, True),
        (ChangeRules({"turn_rp": 9}, "Too poor"), False, True),
        (gamesmaster_actions.End(), False, True),
    ],
    ids=lambda value: value.tag() if hasattr(value, "tag") else "",
)
def test_an_action_s_news_is_marked_as_clerical_or_as_history(action, is_clerical, is_history):
    table = Table(("Ana", "Ben", "Cleo"))
    lines_before = len(table.lines)
    table.do(GAMESMASTER, action)
    line = table.lines[lines_before]
    assert (line.event.is_clerical, line.event.is_history) == (is_clerical, is_history)
    assert msgspec.json.decode(msgspec.json.encode(line), type=Line) == line
