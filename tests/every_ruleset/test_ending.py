"""However a campaign ends, and whenever, what was played counts (CO-5)."""

from collections import Counter

import pytest
from msgspec.structs import replace

from tests.every_ruleset.games import novel_saves, whole_games
from tests.every_ruleset.test_sides import assert_sides_win_as_one
from tests.stored import Stored
from warroom.club.end_forecast import forecast_end
from warroom.club.gamesmaster_actions import Deadline, End
from warroom.club.moves import Move, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.state import CLOCK, GAMESMASTER, SPECTATOR
from warroom.engine.view_builder import view_for

pytestmark = pytest.mark.rule("CO-5")
SEED = "ending"


def in_play(ruleset, stored):
    campaigns = (saves.load(ruleset, save) for save in stored)
    return [campaign for campaign in campaigns if campaign.status == "running"]


def many_points(ruleset):
    spread = [save for game in whole_games(ruleset) for index, save in game.saves.items() if index % 9 == 0]
    return in_play(ruleset, [*novel_saves(ruleset), *spread])


def just_reported(ruleset):
    """Gives the position after the first reports of each whole game, which a short game's other points may miss."""
    saved = []
    for game in whole_games(ruleset):
        reports = [index for index, move in enumerate(game.moves) if move.action.tag() == "report"]
        saved += [game.saves[index] for index in reports[:2]]
    return in_play(ruleset, saved)


def ended(ruleset, campaign):
    campaign = saves.copy(ruleset, campaign)
    perform(ruleset, campaign, Move(GAMESMASTER, None, End(), at=2), Dice(SEED))
    return campaign


def table(ruleset, campaign):
    return ruleset.standings(view_for(ruleset, campaign, GAMESMASTER))


def scores(ruleset, campaign):
    return {row.player: row.score for row in table(ruleset, campaign)}


def test_each_undisputed_report_counts_and_nothing_is_left_to_play(ruleset):
    accepted = 0
    for campaign in many_points(ruleset):
        after = ended(ruleset, campaign)
        certain, possible = Counter(campaign.games_played), Counter()
        for filing in campaign.game.filings.values():
            if filing.report is not None and (filing.how or not filing.disputer):
                accepted += 1
                # Whether a concession is a game played is the ruleset's business, as is whether each ally took part.
                for team in campaign.game.sides.teams_among(filing.players):
                    is_doubtful = getattr(filing.report, "conceded", None) or len(team) > 1
                    (possible if is_doubtful else certain).update(team)
        # So is a finished game that nobody reported, if the ruleset has its own record of it.
        for fixture in ruleset.fixtures(view_for(ruleset, campaign, GAMESMASTER)):
            if fixture.subject not in campaign.game.filings:
                possible.update(fixture.players)
        assert certain <= Counter(after.games_played) <= certain + possible
        assert after.game.filings == {}
        assert (after.game.turn, after.status) == (campaign.game.turn, "ended")
        assert list(ruleset.fixtures(view_for(ruleset, after, GAMESMASTER))) == []
        if not after.game.sides:
            assert after.outcome.winners == tuple(row.player for row in table(ruleset, after) if row.place == 1)
        assert_sides_win_as_one(ruleset, after)
    assert accepted


def test_confirming_just_before_the_end_changes_no_score(ruleset):
    compared = 0
    for campaign in many_points(ruleset) + just_reported(ruleset):
        confirmed = saves.copy(ruleset, campaign)
        for task in ruleset.waiting_tasks(campaign):
            if task.kind == "confirm" and confirmed.status == "running":
                perform(ruleset, confirmed, Move(task.owners[0], task.id, task.default), Dice(SEED))
                break
        # A confirmation that closes the phase also brings whatever the next one does.
        is_same_phase = (confirmed.status, confirmed.game.turn, confirmed.game.phase) == (
            "running",
            campaign.game.turn,
            campaign.game.phase,
        )
        if confirmed != campaign and is_same_phase:
            assert scores(ruleset, ended(ruleset, confirmed)) == scores(ruleset, ended(ruleset, campaign))
            compared += 1
    assert compared


def test_the_end_date_does_what_the_gamesmaster_would_and_both_were_foreseen(ruleset):
    for campaign in in_play(ruleset, novel_saves(ruleset)):
        final, forecast = ended(ruleset, campaign), forecast_end(ruleset, campaign, GAMESMASTER)
        assert forecast.rolls_dice or forecast.standings == table(ruleset, final)
        campaign.ends_at = 1
        perform(ruleset, campaign, Move(CLOCK, None, Deadline(), at=2), Dice(SEED))
        assert (campaign.game, campaign.outcome.winners) == (final.game, final.outcome.winners)


def test_no_report_is_left_open_when_a_campaign_ends_by_its_own_rules(ruleset):
    for game in whole_games(ruleset):
        assert saves.load(ruleset, game.saves[len(game.moves) - 1]).game.filings == {}


@pytest.mark.django_db
def test_the_tabs_open_wherever_it_was_ended(ruleset):
    tabs = ["", "standings", *(page.name for page in ruleset.interface.pages)]
    by_what_was_awaited = {
        frozenset(task.kind for task in ruleset.waiting_tasks(campaign)): campaign
        for campaign in in_play(ruleset, novel_saves(ruleset))
    }
    for campaign in by_what_was_awaited.values():
        stored = Stored.of(ruleset, replace(ended(ruleset, campaign), log_lengths={}))
        for seat in (campaign.present[0], SPECTATOR):
            person = stored.person(seat)
            assert [tab for tab in tabs if person.page(tab).status_code != 200] == []
