from contextlib import nullcontext
from pathlib import Path
from random import Random

import pytest
from django.test import Client
from msgspec.structs import asdict

from tests.every_ruleset.games import another_value, games, replay, seats_in, whole_games
from tests.every_ruleset.recordings import frozen_name
from tests.stored import Stored, words
from warroom.club.moves import perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.fields import describe
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import EMBLEM
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub
from warroom.storage import journal, seats, tokens
from warroom.storage.seat_session import SeatSession

pytestmark = pytest.mark.django_db
FROZEN = Path(__file__).parent / "frozen"


def test_the_journal_replays_to_the_stored_state_and_holds_every_position(ruleset):
    game = whole_games(ruleset)[2]
    stored = Stored.after(ruleset, game.moves, game.seed)
    assert stored.row.state == game.saves[len(game.moves) - 1]
    assert replay(ruleset, "Test", ruleset.settings(), game.seed, stored.moves()) == stored.state()
    for index, save in game.saves.items():
        assert journal.position(ruleset, stored.id, index + 1) == saves.load(ruleset, save)


def stored_positions(ruleset):
    """The same stored campaign at each novel position in turn, and at the end of the first game."""
    for game in games(ruleset):
        stops = game.novel + [len(game.moves) - 1] * (game is games(ruleset)[0])
        stored = Stored.after(ruleset, [], game.seed, game.settings)
        for index, move in enumerate(game.moves[: max(stops, default=-1) + 1]):
            stored.play(move)
            if index in stops:
                yield stored


def test_every_page_and_form_opens_in_at_most_5_queries(ruleset, django_assert_max_num_queries):
    def few_queries(address):
        # Correcting a result plays the past again, which reads the journal. Printed briefings read each player's log.
        if address.startswith("correct?"):
            return nullcontext()
        return django_assert_max_num_queries(5 + 2 * (len(everyone) - 1) * ("briefings" in address))

    opened = set()
    for stored in stored_positions(ruleset):
        everyone = seats_in(stored.state())
        for seat in everyone:
            person = stored.person(seat)
            offers = {f"do?task={t.id}&type={a.tag()}": a for t in person.session.view.tasks for a in t.offers}
            opened |= set(offers.values())
            # Every seat opens its first page and its forms. The gamesmaster and two players follow the links too.
            pages = person.crawl(most=20 if seat in everyone[:3] else 1, around_each=few_queries)
            for address in offers.keys() - pages.keys():
                with few_queries(address):
                    pages[address] = person.page(address)
            for address, page in pages.items():
                assert page.status_code == 200, address
                assert not EMBLEM.search(page.text), address
            for path in ("", "/prompts", "/log", "/rules", "/scores"):
                answer = person.get(path)
                assert (answer.status_code, EMBLEM.search(answer.text)) == (200, None)
    assert opened == set(ruleset.actions)


def test_a_program_can_play_a_whole_campaign(ruleset):
    game = whole_games(ruleset)[0]
    stored = Stored.after(ruleset, [move for move in game.moves if move.seat == GUEST], game.seed)
    people = {seat: stored.person(seat) for seat in seats_in(stored.state())}
    for move in game.moves[len(people) - 1 :]:
        [prompt] = (each for each in people[move.seat].get("/prompts").json()["prompts"] if each["task"] == move.task)
        assert move.action.tag() in [offer["type"] for offer in prompt["actions"]]
        assert people[move.seat].post(move.task, move.action).status_code == 200
    assert people[GAMESMASTER].get().json()["view"]["outcome"]["winners"] == list(game.outcome.winners)


def typed(name, field, value):
    if field.rows:
        cells = ((f"{name}.{n}.{key}", cell) for n, row in enumerate(value) for key, cell in asdict(row).items())
        return {input_name: "" if cell is None else cell for input_name, cell in cells}
    return {name: ", ".join(map(str, value)) if field.kind == "list" else value}


def test_each_house_rule_can_be_changed_on_the_form_or_is_refused_in_a_sentence(ruleset):
    host, kept = Client(), 0
    host.post(f"/host/{seats.new_host_token()}")
    fields = describe(ruleset.settings).parts
    for field in fields:
        value = another_value(field)
        inputs = {"name": "Test", "ruleset": ruleset.key, "_key": tokens.fresh()}
        answer = host.post("/new", inputs | typed(f"{ruleset.key}.{field.name}", field, value))
        assert answer.status_code in (303, 422)
        if answer.status_code == 303:
            [cookie] = answer.cookies.values()
            assert getattr(SeatSession.with_token(cookie.value).view.settings, field.name) == value
            assert f"{field.title}: " in words(host.get(answer["Location"].replace("desk", "rules")))
            kept += 1
    assert kept > 0.9 * len(fields)


def test_a_demo_stops_part_way(ruleset):
    campaign = Stored.demo(ruleset.key, players=5, turns=4).state()
    assert (
        campaign.status,
        ruleset.lab.progress(campaign.game),
        len(ruleset.standings(view_for(ruleset, campaign, GUEST))),
    ) == ("running", 4, 5)


def test_frozen_saves_open_and_play_on(ruleset):
    """One a stored format, made by real play and never edited."""
    files = sorted(FROZEN.glob(f"{ruleset.key}-*.json"))
    assert frozen_name(ruleset) in [file.name for file in files]
    for file in files:
        campaign, club = saves.load(ruleset, file.read_bytes()), BotClub(ruleset, Random(1))
        while campaign.status != "ended":
            perform(ruleset, campaign, club.next_move(campaign), Dice("seed"))
        assert campaign.outcome.winners
