"""What is timed in every ruleset alike."""

import io
import json
from datetime import date, timedelta
from itertools import count
from random import Random

import msgspec
from PIL import Image

from bench.files import roster
from bench.visitors import ACTION, MAP, PAGE, POLL, WORK, Seat, Visitor
from warroom.club.club_night import CallNight, Coming
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.gamesmaster_actions import Announce, End
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER
from warroom.history.timeline import is_play
from warroom.storage import journal, seats, tokens

PRESENT = "Chronicle"
PAST = "Chronicle, a past turn"
API_PRESENT = "API: campaign"
API_PAST = "API: a past position"


def cases(client, new_clone):
    reading = new_clone()
    ended = new_clone()
    reading.play(Move(GAMESMASTER, None, CallNight(date.today() + timedelta(3))))
    for player in reading.state().present:
        reading.play(Move(player, None, Coming()))
    ended.play(Move(GAMESMASTER, None, End()))
    return (
        _player_cases(client, reading) | _desk_cases(client, reading, new_clone()) | _file_cases(client, reading, ended)
    )


def _player_cases(client, stored):
    player = Seat(client, stored, "p2")
    view = stored.view("p2")
    page_with_any_map = MAP if stored.ruleset.exports.map else PAGE
    watcher = Visitor(client, home=f"/watch/{stored.row().watch_code}/")
    stranger = Visitor(client)
    past_chapter = max(1, view.chapter // 2)
    return {
        "Standings": (PAGE, player.page("standings")),
        "Log": (PAGE, player.page("log")),
        "Rules": (PAGE, player.page("rules")),
        "Your seat": (PAGE, player.page("seat")),
        "Club night": (PAGE, player.page("night")),
        "Big screen": (page_with_any_map, watcher.page("screen")),
        "Spectator": (page_with_any_map, watcher.page()),
        PRESENT: (page_with_any_map, player.page("chronicle")),
        PAST: (page_with_any_map, player.page(f"chronicle?at={past_chapter}")),
        "Story form": (PAGE, player.page("story")),
        "Print and download": (PAGE, player.page("files")),
        "A battle sheet's QR code": (PAGE, player.page("report?of=1")),
        "Front page, with a campaign": (PAGE, lambda: client.send("/", player.cookies)),
        "A personal link": (PAGE, stranger.page(f"seat/{stored.tokens['p2']}")),
        "The join link": (PAGE, stranger.page(f"join/{stored.row().join_code}")),
        "Be away": (PAGE, player.page("do?type=be_away")),
        "Calendar": (PAGE, stranger.page(f"calendar/{tokens.hashed(stored.tokens['p2'])}.ics")),
        "Unchanged poll": (POLL, player.poll(player.home, player.cookies)),
        "API: unchanged poll": (POLL, player.poll(player.api, player.bearer)),
        API_PRESENT: (PAGE, player.get()),
        API_PAST: (PAGE, player.get(f"/past/{past_chapter}")),
        "API: log": (PAGE, player.get(f"/log?after={max(0, view.log_length - 50)}")),
        "API: records": (PAGE, player.get("/records/scores/all")),
        **{
            f"API: {name}": (PAGE, player.get(f"/{name}"))
            for name in ("prompts", "rules", "scores", "night", "digest", "calendar", "channels")
        },
    }


def _recent_answer(stored):
    """Finds an entry to correct: a turn back or, with no turns, as many results back as there are players."""
    campaign = stored.state()
    last = stored.row().version
    chapters_back = 1 if stored.ruleset.phases else len(campaign.players)
    start = journal.start_of_chapter(stored.id, last, max(1, campaign.chapter - chapters_back))
    first = start[0] if start else last - 20
    history = journal.Journal(stored.ruleset, stored.id, last)
    entries = (history.entry(number) for number in count(first + 1))
    return next(entry for entry in entries if is_play(entry.move) and entry.move.task)


def _desk_cases(client, reading, changing):
    reader = Seat(client, reading, GAMESMASTER)
    master = Seat(client, changing, GAMESMASTER)
    entry = _recent_answer(changing)
    same = Change(entry.number, "replace", entry.move.seat, entry.move.task, msgspec.to_builtins(entry.move.action))
    reader.fill("amend", {"entry": entry.number, "how": "drop"})
    amended, rewound = (Seat(client, changing.clone(), GAMESMASTER) for _ in range(2))
    return {
        "Desk, by its own address": (MAP if reading.ruleset.exports.map else PAGE, reader.page("desk")),
        "Desk: players": (PAGE, reader.page("players")),
        "Desk: schedule": (PAGE, reader.page("schedule")),
        "Desk: notices": (PAGE, reader.page("notices")),
        "Desk: journal": (PAGE, reader.page("journal")),
        "Desk: house rules": (PAGE, reader.page("house-rules")),
        "Desk: values": (PAGE, reader.page("values")),
        "Desk: a journal entry": (PAGE, reader.page(f"entry?n={entry.number}")),
        "In a player's seat": (PAGE, reader.page("for/p2/")),
        "API: journal": (PAGE, reader.get("/journal")),
        "API: values": (PAGE, reader.get("/values")),
        "API: invitation": (PAGE, reader.get("/invitation")),
        "Announce": (ACTION, lambda: master.form("", "announce", {"text": "Hear this"})),
        "API: announce": (ACTION, lambda: master.post(None, Announce("Hear this"))),
        "API: replace the spectator link": (ACTION, lambda: master.call("/spectator-link", b"", "DELETE")),
        "API: replace the join link": (ACTION, lambda: master.call("/join-link", b"", "DELETE")),
        "API: stop a channel": (ACTION, lambda: master.call("/channels/club", b"", "DELETE")),
        "The End page": (WORK, reader.page("do?type=end")),
        "API: preview the end": (WORK, lambda: reader.call("/actions?preview=true", {"action": {"type": "end"}})),
        "Search the journal": (WORK, reader.page("journal?words=nowhere")),
        "A seat in the past": (WORK, reader.page(f"instead/{entry.number}/{entry.move.seat}/")),
        "Review an amendment": (WORK, reader.page("amend")),
        "Review a rewind": (WORK, reader.page(f"rewind?before={entry.number}")),
        "API: amend": (WORK, lambda: amended.post(None, Amend((same,), "As it was"))),
        "API: rewind": (WORK, lambda: rewound.post(None, Rewind(entry.number, "Again"))),
    }


def _photo():
    picture = Image.frombytes("RGB", (200, 150), Random(1).randbytes(90_000))
    saved = io.BytesIO()
    picture.resize((4000, 3000)).save(saved, "JPEG")
    return saved.getvalue()


def _file_cases(client, stored, ended):
    player = Seat(client, stored, "p2")
    master = Seat(client, stored, GAMESMASTER)
    veteran = Seat(client, ended, "p2")
    photo = _photo()
    army = roster(100_000)
    name = json.loads(player.call("/pictures?photo", photo).text)["picture"]
    grid = {"width": 20, "height": 20}
    layer = grid | {"type": "tilelayer", "data": [1] * 400}
    tiled = json.dumps(grid | {"type": "map", "orientation": "orthogonal", "tilesets": [], "layers": [layer]}).encode()
    printouts = ["rosters", "battles", "briefings", "orders"]
    if stored.ruleset.exports.map:
        printouts.append("wall-map")
    return {
        "A photo": (WORK, player.page(f"pictures/{name}")),
        "API: a photo": (WORK, player.get(f"/pictures/{name}")),
        "API: honours": (PAGE, veteran.get("/honours")),
        "Send a 12-megapixel photo": (WORK, lambda: player.upload("pictures?photo", photo)),
        "Read a Tiled map": (WORK, lambda: master.upload("read-map", tiled)),
        "API: read a 100 KB roster": (WORK, lambda: player.call("/read", army)),
        **{f"Print {what}": (WORK, master.page(f"print?what={what}")) for what in printouts},
        "All sheets, as XLSX": (WORK, master.page("sheets/all.xlsx")),
        "API: standings, as CSV": (WORK, player.get("/sheets/standings.csv")),
        "Keepsake": (WORK, veteran.page("keepsake")),
        "API: keepsake": (WORK, veteran.get("/keepsake")),
    }


def whole_file_cases(client, new_clone):
    """Gives the cases that read every action, so that their cost grows with the campaign."""
    master = Seat(client, new_clone(), GAMESMASTER)
    host = Visitor(client, "host", seats.new_host_token())
    exported = master.get("/export")().content
    return {
        "Export": (WORK, master.page("export")),
        "API: export": (WORK, master.get("/export")),
        "Check every roll": (WORK, master.page("verify")),
        "API: import": (WORK, lambda: host.call("/import", exported)),
    }


def site_cases(client, ruleset):
    """Gives the cases that belong to no campaign in play."""
    token = seats.new_host_token()
    host = Visitor(client, "host", token)
    founding = {"name": "New", "ruleset": ruleset.key}

    def found():
        return json.loads(host.call("/campaigns", founding).text)

    def join():
        made = found()
        code = json.loads(Visitor(client, token=made["token"]).get(f"/campaigns/{made['id']}/invitation")().text)
        return host.call(f"/join/{code['code']}", {"name": "Ana"})

    return {
        "Creation form": (PAGE, host.page("new")),
        "A ruleset's rules": (PAGE, host.page(f"rules/{ruleset.key}")),
        "Open a pasted link": (PAGE, lambda: host.fill("open", {"link": "/join/code"})),
        "Every campaign": (WORK, host.page("campaigns")),
        "API: every campaign": (WORK, host.get("/hosted")),
        "API: visitors' demos": (WORK, host.get("/demos")),
        "API: archive a campaign": (ACTION, lambda: host.call(f"/hosted/{found()['id']}", {"type": "archive"})),
        "Import form": (PAGE, host.page("import")),
        "The host's link": (PAGE, host.page(f"host/{token}")),
        "Gallery": (WORK, host.page("gallery")),
        "Health": (POLL, host.page("healthz")),
        "API: rulesets": (PAGE, host.get("/rulesets")),
        "API: OpenAPI": (WORK, host.get("/openapi.json")),
        "Create a campaign": (WORK, lambda: host.fill("new", founding)),
        "API: create a campaign": (WORK, lambda: host.call("/campaigns", founding)),
        "API: join": (ACTION, join),
        "Try a demo": (WORK, lambda: host.fill("demo", {"ruleset": ruleset.key})),
    }
