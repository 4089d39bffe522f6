"""Campaigns survive mistakes, holidays and drop-outs."""

from collections import Counter
from random import Random

import msgspec
import pytest

from tests.every_ruleset.troubled import Troubled
from tests.stored import Stored
from warroom.club.deadlines import next_deadline
from warroom.club.gamesmaster_actions import Deadline
from warroom.club.members import Remove
from warroom.club.moves import Move, new_campaign, perform
from warroom.club.schedule import SetSchedule
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.state import CLOCK, GAMESMASTER, HOUR, SPECTATOR
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub, join_moves, side_moves
from warroom.storage import campaign_file, export_import
from warroom.storage.verify import verify

DESK = ("players", "schedule", "journal", "values", "house-rules", "notices", "amend")
ANYONES = ("night", "screen", "chronicle", "chronicle?at=0", "chronicle?at=1", "keepsake")


@pytest.mark.rule("CO-4")
def test_campaigns_finish_through_corrections_absences_and_departures(ruleset):
    mishaps, variants = Counter(), (None, *ruleset.lab.variants)
    for number in range(500):
        players = 3 + number % 3
        sides = (players - 2, 2) if number % 2 else ()
        campaign = Troubled(ruleset, f"trouble {number}", variants[number % len(variants)]).play_out(players, sides)
        assert not set(campaign.campaign.outcome.winners) & set(campaign.campaign.gone)
        mishaps += campaign.mishaps
        if number >= 6 and {"undo", "amend", "rewind", "be_away", "depart", "join_late"} <= mishaps.keys():
            return
    pytest.fail(f"Only these happened: {mishaps}")


@pytest.mark.django_db
def test_a_troubled_campaign_is_stored_shown_exported_and_verified(ruleset):
    troubled = Troubled(ruleset, "stored", ruleset.lab.settings_to_outlast(1), rate=0.12, most_mishaps=22)
    troubled.play_out(4, sides=(2, 2))
    stored = Stored.after(ruleset, [], troubled.seed, troubled.settings)
    for entry in troubled.entries[1:]:
        stored.play(entry.move)
        if entry.move.action.tag() in ("amend", "rewind", "leave", "remove", "join") or entry.number == troubled.last:
            assert stored.row.state == troubled.saves[entry.number]
            for seat in (GAMESMASTER, SPECTATOR, *stored.state().present[-1:]):
                person = stored.person(seat)
                pages = [page.name for page in ruleset.interface.pages if page.title]
                for address in ("", "standings", *pages, *ANYONES[:3], *DESK[: 3 * (seat == GAMESMASTER)]):
                    assert person.page(address).status_code == 200, (seat, address)
    master = stored.person(GAMESMASTER)
    for address in (*ANYONES, "entry?n=9", "rewind?before=9"):
        assert master.page(address).status_code == 200, address
    file = campaign_file.read(msgspec.json.encode(export_import.file_of(stored.id)))
    assert "all check" in verify(file)
    assert (
        Stored(ruleset, export_import.store(file)).person(GAMESMASTER).get("/scores").json()
        == master.get("/scores").json()
    )


def started(ruleset, seed, players=4, sides=()):
    club, campaign = BotClub(ruleset, Random(seed)), new_campaign(ruleset, "Test", ruleset.settings(), seed)
    moves, club.cautious = iter(join_moves(players) + side_moves(sides)), True
    while campaign.status == "setup":
        perform(ruleset, campaign, next(moves, None) or club.next_move(campaign), Dice(seed))
    return BotClub(ruleset, Random(seed)), campaign


@pytest.mark.rule("CO-4")
def test_whenever_a_player_is_removed_their_forces_go_and_the_others_play_on(ruleset):
    club, campaign = started(ruleset, "removal", players=5, sides=(2, 2, 1))
    tried = set()
    while campaign.status != "ended":
        for task in ruleset.waiting_tasks(campaign):
            if task.kind not in tried and task.owners[0] != GAMESMASTER:
                tried.add(task.kind)
                after, leaver = saves.copy(ruleset, campaign), task.owners[0]
                perform(ruleset, after, Move(GAMESMASTER, None, Remove(leaver)), Dice("seed"))
                for _ in range(25):
                    view = view_for(ruleset, after, GAMESMASTER)
                    assert leaver not in [piece.player for piece in ruleset.roster_rows(view)]
                    assert leaver not in [row.player for row in ruleset.standings(view)]
                    assert not [wait for wait in view.waiting if leaver in wait.owners]
                    if after.status != "ended":
                        perform(ruleset, after, club.next_move(after), Dice("seed"))
        perform(ruleset, campaign, club.next_move(campaign), Dice("removal"))
    assert len(tried) > 2


@pytest.mark.rule("CO-2")
@pytest.mark.parametrize(("seed", "sides"), [("thursday", ()), ("friday", (2, 2))])
def test_a_schedule_runs_a_campaign_to_its_end_with_no_gamesmaster_and_a_silent_player(ruleset, seed, sides):
    (club, campaign), now, deadlines = started(ruleset, seed, sides=sides), 1_800_000_000, 0
    perform(ruleset, campaign, Move(GAMESMASTER, None, SetSchedule(("thursday",), zone="London"), now), Dice(seed))
    for _ in range(8000):
        if campaign.status != "running":
            break
        tasks = [
            msgspec.structs.replace(task, owners=tuple(each for each in task.owners if each in ("p2", "p3", "p4")))
            for task in ruleset.open_tasks(campaign)
        ]
        awaited = [task for task in tasks if task.owners and task.waits]
        free = [task for task in tasks if task.owners and task.offers and not task.waits]
        due = next_deadline(campaign)
        if due and (due <= now or (not awaited and (not free or club.random.random() < 0.3))):
            now, deadlines = max(now, due), deadlines + 1
            perform(ruleset, campaign, Move(CLOCK, None, Deadline(), now), Dice(seed))
        elif move := club.answer(
            campaign, club.random.choice(awaited if awaited and (not free or club.random.random() < 0.8) else free)
        ):
            now += HOUR // 4
            perform(ruleset, campaign, msgspec.structs.replace(move, at=now), Dice(seed))
    assert campaign.outcome.ending in ruleset.lab.endings
    assert deadlines
