"""What is timed in a campaign of two sides, with a fortnightly calendar and a contest."""

from bench.campaigns import StoredCampaign
from bench.visitors import ACTION, MAP, PAGE, WORK, Seat, Visitor
from warroom.club.awards import Award
from warroom.club.contests import GivePoints, StartContest
from warroom.club.friendlies import RecordFriendly
from warroom.club.meetings import SetMeetings
from warroom.club.moves import Move
from warroom.club.side_notes import AddNote
from warroom.engine.state import GAMESMASTER
from warroom.storage import demos, seats

_SIDES = (4, 4)
_TURNS = 6


def cases(client, ruleset, seed):
    stored = StoredCampaign(ruleset, demos.make(ruleset, sum(_SIDES), _TURNS, seed, sides=_SIDES), seed)
    for action in (SetMeetings(every=2, days=("thursday",)), StartContest("Painting")):
        stored.play(Move(GAMESMASTER, None, action))
    for player in stored.state().present:
        stored.play(Move(GAMESMASTER, None, GivePoints("c1", (player,), 3, "A squadron")))
        stored.play(Move(player, None, AddNote("Hold the left")))
    reading = stored.clone()
    player = Seat(client, reading, "p2")
    master = Seat(client, reading, GAMESMASTER)
    awarding = Seat(client, stored.clone(), GAMESMASTER)
    watcher = Visitor(client, home=f"/watch/{reading.row().watch_code}/")
    host = Visitor(client, "host", seats.new_host_token())
    creation = {
        "ruleset": ruleset.key,
        "meetings.repeat": "weekly",
        "meetings.every": 2,
        "meetings.days.thursday": "on",
    }
    currencies = Award.choices(reading.view(GAMESMASTER), "")["currencies"].labels
    award = Award(("p1",), list(currencies)[-1], 1, "Painted")
    friendly = RecordFriendly(("p1", "p2"), winners=("p1",))
    return {
        "With sides: Now": (PAGE, player.page()),
        "With sides: standings": (PAGE, player.page("standings")),
        "With sides: big screen": (MAP if ruleset.exports.map else PAGE, watcher.page("screen")),
        "Allies": (PAGE, player.page("allies")),
        "Contests": (PAGE, player.page("contests")),
        "Claim form": (PAGE, player.page("claim?contest=c1")),
        "Award form": (PAGE, master.page("do?type=award")),
        "Desk: schedule, with meetings": (PAGE, master.page("schedule")),
        "API: meetings": (PAGE, player.get("/meetings")),
        "API: contests": (PAGE, player.get("/contests")),
        "API: award": (ACTION, lambda: awarding.post(None, award)),
        "API: record a friendly": (ACTION, lambda: awarding.post(None, friendly)),
        "Preview a calendar": (WORK, lambda: host.fill("new?preview=calendar", creation)),
    }
