"""The games that a person may know of, which for a proxy are more than their own seat shows."""

from warroom.engine.exports import Fixture
from warroom.storage.seat_session import SeatSession


def known_fixtures(session: SeatSession) -> list[Fixture]:
    """Lists the seat's games, and those of the players whose proxy its holder is.

    A view cannot hold the latter, since the seat's own proxy is shown that view too.
    """
    fixtures_of = session.ruleset.fixtures
    known = list(fixtures_of(session.view))
    if session.view.sees_all:
        return known
    for player in filter(session.may_act_for, session.view.people.proxies):
        subjects = {fixture.subject for fixture in known}
        theirs = fixtures_of(session.acting_for(player).view)
        known += [fixture for fixture in theirs if player in fixture.players and fixture.subject not in subjects]
    return known
