"""The lab, with sides."""

import msgspec
import pytest
from django.test import Client

from tests.stored import words
from warroom.engine.refusal import Refusal
from warroom.lab.findings import make_report
from warroom.lab.stats import CampaignStats, PlayerStats
from warroom.lab.study import Played, Study, read_side_sizes
from warroom.storage import seats
from warroom.storage.models import LabRun
from warroom.web.lab_report import WordedReport, as_file


@pytest.mark.parametrize(("typed", "sizes"), [("", ()), ("3v2", (3, 2)), (" 2 V 2 vs 2", (2, 2, 2)), ("3, 3", (3, 3))])
def test_sides_are_read_as_people_type_them(typed, sizes):
    assert read_side_sizes(typed) == sizes


@pytest.mark.parametrize("typed", ["3", "3v0", "three v two", "30v30", "1v1v1v1v1v1v1"])
def test_sides_that_cannot_be_played_are_refused(typed):
    with pytest.raises(Refusal, match="such as 3 v 3"):
        read_side_sizes(typed)


@pytest.mark.parametrize(
    ("players", "sizes", "wanted"), [(6, [], ()), (6, [4, 2], (4, 2)), (5, [0, 0], (3, 2)), (2, [1, 0, 0], (1, 1))]
)
def test_a_campaigns_own_sides_are_kept_if_they_seat_the_players(players, sizes, wanted):
    assert Study("galaxy", players).with_sides_like(sizes).side_sizes == wanted


@pytest.mark.django_db
def test_the_creation_form_tests_the_sides_that_it_names():
    host = Client()
    host.cookies["host"] = seats.new_host_token()
    typed = {"ruleset": "convoy-war", "players": "6", "sides.0": "Crown", "sides.1": "Rebels", "sides.2": ""}
    answer = host.post("/lab", typed, follow=True)
    assert "Waiting for the lab" in words(answer)
    assert msgspec.json.decode(LabRun.objects.get().study, type=Study).side_sizes == (3, 3)


def test_a_side_that_always_wins_is_pointed_out():
    winners = [PlayerStats("steady", 1, side="Crown", rounds=3, share_of_win=1 / 2) for _ in range(2)]
    players = [*winners, PlayerStats("steady", 1, side="Rebels", rounds=3)]
    stats = CampaignStats(ending="vote", rounds=3, actions=9, games_by_round=[1, 1, 1], players=players, first_out=2)
    report = make_report(Study("convoy-war", sides="2v1", missing=0), [Played(0, stats)] * 30)
    [found] = report.sets
    warning = "The side “Crown, with 2 players” wins 100% of the time, where 50% would be fair."
    assert warning in WordedReport(report).warnings(found)
    assert found.someone_out_early.value == 1
    assert "for 2 v 1" in as_file(report)
