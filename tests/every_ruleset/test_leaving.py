"""Nobody takes a result with them by leaving, and a leaver is told if the campaign would end (CO-4, CO-5)."""

import pytest
from msgspec.structs import replace

from tests.every_ruleset.games import novel_saves, whole_games
from warroom.club.gamesmaster_actions import MoveOn, Pause
from warroom.club.members import Join, Leave, OpenJoining, Remove
from warroom.club.moves import Move, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.view_builder import view_for

pytestmark = pytest.mark.rule("CO-4")
SEED = "leaving"
WOULD_END = "the campaign would end"


def do(ruleset, campaign, seat, action):
    perform(ruleset, campaign, Move(seat, None, action), Dice(SEED))


def undisputed_reports(ruleset, game, most=4):
    """The first few of a bot campaign, each with the position in which it was filed."""
    found = {}
    for save in game.saves.values():
        campaign = saves.load(ruleset, save)
        for subject, filing in campaign.game.filings.items():
            is_conceded = getattr(filing.report, "conceded", None)
            if filing.report is not None and not filing.disputer and not is_conceded:
                found.setdefault(subject, campaign)
        if len(found) >= most:
            break
    assert found
    return found.items()


def games_gained(ruleset, campaign, subject, leaver):
    """How many games each side of that report is credited with, when one of them is removed."""
    sides = campaign.game.filings[subject].players
    after = saves.copy(ruleset, campaign)
    after.game.filings = {subject: after.game.filings[subject]}
    # While it is paused, nothing happens but the removal.
    do(ruleset, after, GAMESMASTER, Pause())
    do(ruleset, after, GAMESMASTER, Remove(leaver))
    assert subject not in after.game.filings
    return {after.games_played.get(side, 0) - campaign.games_played.get(side, 0) for side in sides}


def players_in(campaign, subject):
    return [side for side in campaign.game.filings[subject].players if side in campaign.players]


def test_a_final_report_counts_though_it_has_had_no_effect_yet(ruleset):
    for subject, campaign in undisputed_reports(ruleset, whole_games(ruleset)[2]):
        # So it stands while real dice are awaited.
        campaign = saves.copy(ruleset, campaign)
        campaign.game.filings[subject] = replace(campaign.game.filings[subject], awaited=(), how="confirmed")
        for leaver in players_in(campaign, subject):
            assert games_gained(ruleset, campaign, subject, leaver) == {1}


def test_a_report_that_is_not_final_is_called_off_if_the_others_play_on(ruleset):
    for subject, campaign in undisputed_reports(ruleset, whole_games(ruleset)[2], most=2):
        for leaver in players_in(campaign, subject):
            assert games_gained(ruleset, campaign, subject, leaver) == {0}


@pytest.mark.rule("CO-5")
@pytest.mark.parametrize(("is_disputed", "games"), [(False, 1), (True, 0)])
def test_a_report_counts_if_the_departure_ends_the_campaign_unless_it_is_disputed(ruleset, is_disputed, games):
    for subject, campaign in undisputed_reports(ruleset, whole_games(ruleset)[0]):
        campaign = saves.copy(ruleset, campaign)
        filing = campaign.game.filings[subject]
        if is_disputed:
            campaign.game.filings[subject] = replace(filing, disputer=filing.awaited[0], note="No")
        for leaver in players_in(campaign, subject):
            assert games_gained(ruleset, campaign, subject, leaver) == {games}


@pytest.mark.rule("CO-5")
def test_a_leaver_is_warned_exactly_when_too_few_would_be_left(ruleset):
    warned = set()
    of_four = list(whole_games(ruleset)[2].saves.values())
    for save in (*novel_saves(ruleset)[::2], of_four[len(of_four) // 2]):
        campaign = saves.load(ruleset, save)
        if campaign.status != "running":
            continue
        leaver = campaign.present[0]
        is_warned = WOULD_END in Leave.warning_for(view_for(ruleset, campaign, leaver), None)
        last_turn = campaign.game.turn + 1
        do(ruleset, campaign, leaver, Leave())
        if not is_warned:
            assert campaign.outcome is None or campaign.outcome.ending != "last_player"
        while is_warned and campaign.status == "running":
            assert 0 < campaign.game.turn <= last_turn
            do(ruleset, campaign, GAMESMASTER, MoveOn())
        warned.add(is_warned)
    assert warned == {False, True}


@pytest.mark.rule("CO-5")
def test_a_seat_with_no_force_does_not_keep_the_campaign_going(ruleset):
    positions = (saves.load(ruleset, save) for save in whole_games(ruleset)[0].saves.values())
    campaign = next(each for each in positions if each.status == "running")
    do(ruleset, campaign, GAMESMASTER, OpenJoining())
    do(ruleset, campaign, GUEST, Join("Zed"))
    assert WOULD_END not in Leave.warning_for(view_for(ruleset, campaign, "p3"), None)
    assert WOULD_END in Leave.warning_for(view_for(ruleset, campaign, "p1"), None)
    needed = f"without {campaign.players['p1']} or {campaign.players['p2']} {WOULD_END}"
    assert needed in Remove.warning_for(view_for(ruleset, campaign, GAMESMASTER), None)
    do(ruleset, campaign, "p1", Leave())
    assert campaign.outcome.winners == ("p2",)
