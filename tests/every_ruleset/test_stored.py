from pathlib import Path
from random import Random

import pytest

from tests.every_ruleset.games import game, seats_in, varied_positions
from tests.stored import Stored
from warroom.campaigns import journal
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.play import perform, replay
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import EMBLEM
from warroom.lab.club import Club

pytestmark = pytest.mark.django_db
FROZEN = Path(__file__).parent / "frozen"


def test_the_journal_replays_to_the_stored_state_and_holds_every_position(ruleset):
    played = game(ruleset, 2)
    stored = Stored.after(ruleset, played.moves, played.seed)
    assert stored.row.state == played.saves[-1]
    replayed = replay(ruleset, "Test", ruleset.settings(), played.seed, journal.moves(ruleset, stored.id))
    assert replayed == stored.state()
    for number, save in enumerate(played.saves, 1):
        assert journal.position(ruleset, stored.id, number) == saves.load(ruleset, save)


def test_every_linked_page_opens_for_every_seat_in_at_most_5_queries(ruleset, django_assert_max_num_queries):
    last = game(ruleset, 1)
    for played, index in [*varied_positions(ruleset), (last, len(last.moves) - 1)]:
        stored = Stored.after(ruleset, played.moves[: index + 1], played.seed)
        for seat in seats_in(stored.state()):
            person = stored.person(seat)
            for address, page in person.crawl(most=16).items():
                assert page.status_code == 200, address
                assert not EMBLEM.search(page.text), address
                with django_assert_max_num_queries(5):
                    person.page(address.removeprefix("./"))
            for path in ("", "/prompts", "/log", "/rules", "/scores"):
                assert not EMBLEM.search(person.get(path).text)
                assert person.get(path).status_code == 200


def test_every_form_opens(ruleset):
    opened = set()
    for played, index in varied_positions(ruleset):
        stored = Stored.after(ruleset, played.moves[: index + 1], played.seed)
        for task in ruleset.open_tasks(stored.state()):
            for action in task.offers:
                assert stored.person(task.owners[0]).page(f"do?task={task.id}&type={action.tag()}").status_code == 200
                opened.add(action)
    assert opened == set(ruleset.actions)


def test_a_program_can_finish_a_campaign_with_defaults_alone(ruleset):
    stored = Stored.demo(ruleset.key, players=3, turns=2)
    people = [stored.person(seat) for seat in seats_in(stored.state())]
    for _ in range(500):
        for person in people:
            for prompt in person.get("/prompts").json()["prompts"][:1]:
                if prompt["default"]:
                    assert person.post(prompt["task"], prompt["default"]).status_code == 200
        if stored.person(GAMESMASTER).get().json()["ended"]:
            break
    assert stored.state().status == "ended"


def test_frozen_saves_open_and_play_on(ruleset):
    """One a stored format, made by real play and never edited."""
    files = sorted(FROZEN.glob(f"{ruleset.key}-*.json"))
    assert f"{ruleset.key}-{len(saves.UPGRADES) + 1}.{len(ruleset.upgrades) + 1}.json" in [file.name for file in files]
    for file in files:
        campaign, club = saves.load(ruleset, file.read_bytes()), Club(ruleset, Random(1))
        while campaign.status != "ended":
            perform(ruleset, campaign, club.next_move(campaign), Dice("seed"))
        assert campaign.outcome.winners
