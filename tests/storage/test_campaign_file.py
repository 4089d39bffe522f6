import io
import json
from datetime import UTC, datetime

import msgspec
import pytest
from django.test import Client
from icalendar import Calendar

from tests.stored import Stored, words
from tests.wrong_results import stored_with_a_wrong_result
from warroom.club.members import Join
from warroom.club.moves import Move
from warroom.club.stories import Tell, Untell
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import plain
from warroom.rulesets import ruleset_called
from warroom.storage import campaign_file, export_import, seats, tokens
from warroom.storage.models import Campaign, Entry, Seat
from warroom.storage.seat_session import SeatSession
from warroom.storage.verify import verify

pytestmark = pytest.mark.django_db


@pytest.fixture
def file():
    return Stored.demo("hex-conquest", 2, 1).person(GAMESMASTER).get("/export").json()


def complaint(file):
    with pytest.raises(Refusal) as refusal:
        verify(campaign_file.read(json.dumps(file).encode()))
    return refusal.value.sentence


def test_a_changed_roll_is_named_with_its_step(file):
    number, step = [(number, step) for number, step in enumerate(file["steps"]) if step["rolls"]][-1]
    step["rolls"][0]["face"] = step["rolls"][0]["face"] % 10 + 1
    assert complaint(file).startswith(f"Step {number} (")
    assert "the seed does not give" in complaint(file)


def test_the_first_of_two_changed_moves_is_named(file):
    entered = [
        (n, step["move"]["action"]) for n, step in enumerate(file["steps"][1:], 1) if "models" in step["move"]["action"]
    ]
    for _, action in entered:
        action["models"][0]["points"] -= 1
    assert complaint(file).startswith(f"Step {entered[0][0]} (turn 0, ")


def test_a_changed_line_position_record_or_seed_is_noticed(file):
    def changed(change):
        change(copy := json.loads(json.dumps(file)))
        return complaint(copy)

    assert "the log tells it otherwise" in changed(lambda copy: copy["log"][3]["line"].update(turn=7))
    assert "final position" in changed(lambda copy: copy["state"]["campaign"]["game"].update(turn=9))
    assert "records" in changed(lambda copy: copy["records"][0].update(data={"p1": 99}))
    assert "records" in changed(lambda copy: copy["records"][0].update(is_secret=True))
    assert "the log tells it otherwise" in changed(lambda copy: copy["log"][3].update(number=999))
    assert "receipt" in changed(lambda copy: copy["steps"][2]["receipt"].update(lines=[]))
    assert "Step 0" in changed(lambda copy: copy["steps"][0]["rolls"].append({"purpose": "", "sides": 6, "face": 9}))
    assert "seed" in changed(lambda copy: copy.update(seed="another"))
    assert "Step 4" in changed(lambda copy: copy["steps"].pop(4))
    assert "newer Warroom" in changed(lambda copy: copy.update(warroom_campaign=campaign_file.FORMAT + 1))
    assert "damaged" in changed(lambda copy: copy.pop("log"))
    assert "not a campaign file" in changed(lambda copy: copy.clear())


def first_line_with(file, event_type):
    return next(each for each in file["log"] if each["line"]["event"]["type"] == event_type)


def test_changed_text_has_no_effect_and_a_changed_event_is_found(file):
    joined = first_line_with(file, "joined")
    text = joined["line"]["text"]
    joined["line"]["text"] = "Ana wins."
    read = campaign_file.read(json.dumps(file).encode())
    assert "is sound" in verify(read)
    imported = Stored(ruleset_called("hex-conquest"), export_import.store(read))
    assert imported.person("p1").get("/log").json()["entries"][joined["number"] - 1]["text"] == plain(text)

    joined["line"]["event"]["player"]["name"] = "Mallory"
    assert "the log tells it otherwise" in complaint(file)
    del joined["line"]["event"]
    assert "the log tells it otherwise" in complaint(file)


@pytest.mark.parametrize(
    "event",
    [{"type": "ClericalEvent"}, {"type": "battle_settled", "battle": "1", "result": {"type": "campaign_reopened"}}],
)
def test_an_event_that_cannot_be_put_into_words_is_damage(file, event):
    file["log"][0]["line"]["event"] = event
    assert "damaged" in complaint(file)


@pytest.fixture
def amended_file():
    stored, amendment = stored_with_a_wrong_result()
    stored.play(Move(GAMESMASTER, None, amendment))
    return stored.person(GAMESMASTER).get("/export").json()


@pytest.mark.rule("CO-6")
def test_what_is_struck_out_survives_export_and_import(amended_file):
    read = campaign_file.read(json.dumps(amended_file).encode())
    assert "is sound" in verify(read)
    assert first_line_with(amended_file, "battle_settled")["struck"] == "amend"
    copy = Stored(ruleset_called("convoy-war"), export_import.store(read))
    assert copy.person(GAMESMASTER).get("/export").json() == amended_file


@pytest.mark.rule("CO-6")
def test_a_line_that_is_restored_in_a_file_is_found(amended_file):
    result = first_line_with(amended_file, "battle_settled")
    del result["struck"]
    assert "The log or the records have been changed" in complaint(amended_file)
    with pytest.raises(Refusal, match="not struck out as its corrections say"):
        export_import.store(campaign_file.read(json.dumps(amended_file).encode()))
    amended_file["steps"][-1]["marks"].remove({"stream": "public", "number": result["number"], "struck": "amend"})
    assert "it strikes out other lines of the log" in complaint(amended_file)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file["log"].pop(2),
        lambda file: file["log"][2].update(number=999),
        lambda file: file["steps"].pop(),
        lambda file: file["state"]["campaign"]["players"].pop("p2"),
        lambda file: file.update(seed="another"),
    ],
)
def test_a_file_whose_parts_do_not_fit_is_not_imported(file, damage):
    damage(file)
    with pytest.raises(Refusal, match="damaged"):
        export_import.store(campaign_file.read(json.dumps(file).encode()))


def test_only_a_seat_that_sees_everything_can_export():
    blind = Stored.after(ruleset_called("galaxy"), [Move(GAMESMASTER, None, Join("Gus"))])
    assert "Break the seal first" in words(blind.person(GAMESMASTER).page("export"))
    assert Stored.demo().person("p1").get("/export").status_code == 403


def test_the_host_imports_a_file_and_gets_a_new_link_for_every_seat(file, tmp_path):
    (path := tmp_path / "ours.json").write_text(json.dumps(file))
    host, before = Client(), Seat.objects.count()
    with path.open("rb") as sent:
        assert host.post("/import", {"file": sent}).status_code == 403
    host.post(f"/host/{(token := seats.new_host_token())}")
    with path.open("rb") as sent:
        assert "all check" in words(host.post("/import", {"file": sent, "check": ""}))
    with path.open("rb") as sent:
        assert host.post("/import", {"file": sent}).text.count("/seat/") == Seat.objects.count() - before == 3
    made = Client().post("/api/import", file, "application/json", headers={"Authorization": f"Bearer {token}"}).json()
    assert [seat["name"] for seat in made["seats"]] == ["Gamesmaster", "Ana", "Ben"]


def test_a_calendar_has_a_seats_deadline_and_its_address_cannot_act():
    ruleset, demo = ruleset_called("convoy-war"), Stored.demo()
    campaign = demo.state()
    campaign.deadlines = {task.clock: 1_900_000_000 for task in ruleset.waiting_tasks(campaign)}
    campaign.name = "War, peace; and\\ more"
    ana = Stored.of(ruleset, campaign).person("p1")
    address = f"/calendar/{tokens.hashed(ana.token)}.ics"
    assert address in ana.page("files").text
    [event] = Calendar.from_ical(Client().get(address).content).walk("VEVENT")
    assert (event.start, event["summary"].startswith(campaign.name)) == (
        datetime.fromtimestamp(1_900_000_000, UTC),
        True,
    )
    assert Client().get(f"/seat/{tokens.hashed(ana.token)}").status_code == 401


def import_by_api(file, token, key):
    headers = {"Authorization": f"Bearer {token}"}
    if key:
        headers["Idempotency-Key"] = key
    return Client().post("/api/import", file, "application/json", headers=headers).json()


def test_an_import_sent_twice_with_one_key_makes_one_campaign(file):
    token, before = seats.new_host_token(), Campaign.objects.count()
    first = import_by_api(file, token, "one")
    assert import_by_api(file, token, "one") == first
    assert Campaign.objects.count() == before + 1
    assert {SeatSession.with_token(seat["token"]).seat for seat in first["seats"]} == {GAMESMASTER, "p1", "p2"}
    others = [import_by_api(file, token, key)["id"] for key in ("two", "", "")]
    assert len({first["id"], *others}) == 4


def test_a_repeated_import_brings_back_no_cancelled_link(file):
    token = seats.new_host_token()
    first = import_by_api(file, token, "one")
    Seat.objects.filter(campaign=first["id"], seat="p1").delete()
    import_by_api(file, token, "one")
    assert SeatSession.with_token(first["seats"][1]["token"]) is None


def test_the_import_form_sent_twice_makes_one_campaign(file):
    host, before = Client(), Campaign.objects.count()
    host.cookies["host"] = seats.new_host_token()
    for _ in range(2):
        assert "is here" in host.post("/import", {"file": io.BytesIO(json.dumps(file).encode()), "_key": "one"}).text
    assert Campaign.objects.count() == before + 1


@pytest.mark.parametrize("picture", ["not base64!", 7, "AAAA"])
def test_a_file_with_a_picture_that_cannot_be_read_is_not_imported(file, picture):
    file["pictures"] = {"0" * 24: picture}
    before = Campaign.objects.count()
    assert "picture" in import_by_api(file, seats.new_host_token(), "")["error"]
    assert Campaign.objects.count() == before


def test_an_export_leaves_out_what_is_played_while_it_is_read(monkeypatch):
    stored = Stored.demo()
    ana = stored.person("p1")
    ana.post(None, Tell("Soon gone"))
    before = msgspec.json.encode(export_import.file_of(stored.id))
    read_entries = Entry.objects.filter

    def play_then_read(**conditions):
        monkeypatch.undo()
        assert ana.post(None, Untell("1")).status_code == 200
        assert ana.post(None, Tell("Too late")).status_code == 200
        return read_entries(**conditions)

    monkeypatch.setattr(Entry.objects, "filter", play_then_read)
    assert msgspec.json.encode(export_import.file_of(stored.id)) == before
    assert len(stored.state().stories) == 1
    assert stored.state().stories_told == 2
