from msgspec.structs import replace

from tests.lab.test_findings import with_winners
from warroom.lab.estimates import mean_of
from warroom.lab.findings import Report
from warroom.web.lab_report import worded


def report_of(*sets):
    return worded(Report("galaxy", 4, "", False, 0, 0, 0, 0, list(sets)))


def test_a_favoured_seat_is_named_with_its_share_and_a_few_campaigns_clear_nobody():
    found = with_winners([2] * 110 + [0, 1, 3] * 30)
    assert "The seat “Joined 3rd” wins 55% of the time, where 25% would be fair." in report_of(found).warnings(found)
    assert list(report_of(few := with_winners([0])).remarks(few)) == [
        "That is too few campaigns to say whether the settings are fair."
    ]


def test_knockouts_are_not_called_earlier_just_because_a_campaign_is_shorter():
    def marked(*turns):
        sets = (
            replace(with_winners([0]), turns=mean_of([length] * 9), first_out=mean_of([out] * 9))
            for length, out in zip(turns, (8, 5), strict=True)
        )
        report = report_of(*sets)
        return [row.title for row in report.rows(report.attended) if row.differs]

    assert (marked(20, 12), marked(20, 20)) == (["Turns"], ["Turn of the first knockout, if any"])
