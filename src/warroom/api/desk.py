"""The API's calls for what the gamesmaster's desk does: the journal, links, notices, club night and the chronicle."""

import time
from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router

from warroom.api import schemas
from warroom.api.authentication import session_of
from warroom.api.json_bodies import body_of, documented, reply
from warroom.club.club_night import programme_for, upcoming
from warroom.club.coming_up import MANY_TURNS
from warroom.club.meeting_days import meetings_in_words
from warroom.storage import channels, journal_reading
from warroom.storage.known_games import known_fixtures
from warroom.web import chronicle, keepsake, notices, overriding
from warroom.web.commitment import commitment_in
from warroom.web.links import site

JOURNAL_PAGE = 50
router = Router()


@router.get("/{id}/journal", openapi_extra=documented(schemas.Journal))
def journal(request: HttpRequest, id: str, until: int = 2**31, words: str = "") -> HttpResponse:
    """Lists every action, newest first, for a gamesmaster who sees all. Pass `next` as `until` for the next page."""
    page = journal_reading.read_page(session_of(request), until, JOURNAL_PAGE, words)
    return reply(schemas.Journal([_journal_entry(listed) for listed in page.entries], page.older or None))


def _journal_entry(listed: journal_reading.ListedEntry) -> schemas.JournalEntry:
    entry = listed.entry
    move = entry.move
    lines = [schemas.Entry.of(line) for line in listed.lines]
    return schemas.JournalEntry(entry.number, move.seat, move.by, move.task, move.action, move.at, entry.rolls, lines)


@router.get("/{id}/values", openapi_extra=documented(list[schemas.Value]))
def values(request: HttpRequest, id: str, words: str = "") -> HttpResponse:
    """Lists what `override` can name, for a gamesmaster who sees all. Give `path` once for each of its parts."""
    every, _, found = overriding.look_up(session_of(request), tuple(request.GET.getlist("path")), words)
    return reply([schemas.Value(each.path, each.name, every.shown(each), not each.is_single) for each in found])


@router.delete("/{id}/spectator-link")
def replace_spectator_link(request: HttpRequest, id: str) -> HttpResponse:
    """Replaces the spectator link, for the gamesmaster. The old one stops working, and `invitation` gives the new."""
    session_of(request).replace_code(is_to_join=False)
    return reply({})


@router.delete("/{id}/join-link")
def replace_join_link(request: HttpRequest, id: str) -> HttpResponse:
    """Replaces the join link, for the gamesmaster. The old one stops working, and `invitation` gives the new."""
    session_of(request).replace_code(is_to_join=True)
    return reply({})


@router.get("/{id}/channels", openapi_extra=documented(dict[str, schemas.Channel]))
def list_channels(request: HttpRequest, id: str) -> HttpResponse:
    """Lists the club's channel for notices, your side's and your own. Their addresses are never given back."""
    found = channels.of(session_of(request))
    return reply({which: schemas.Channel(each.service, each.failures, each.is_gone) for which, each in found.items()})


@router.put("/{id}/channels/{which}", openapi_extra=documented(dict[str, schemas.Channel], schemas.Address))
def connect(request: HttpRequest, id: str, which: Literal["club", "side", "mine"]) -> HttpResponse:
    """Sends notices to that address, in place of any before. The gamesmaster sets the club's, and any ally a side's."""
    session = session_of(request)
    address = body_of(request, schemas.Address).address
    channels.connect(session, which, address, f"{site(request)}/c/{id}/")
    return list_channels(request, id)


@router.delete("/{id}/channels/{which}", openapi_extra=documented(dict[str, schemas.Channel]))
def disconnect(request: HttpRequest, id: str, which: Literal["club", "side", "mine"]) -> HttpResponse:
    """Stops sending notices to that channel."""
    channels.disconnect(session_of(request), which)
    return list_channels(request, id)


@router.get("/{id}/digest")
def digest(request: HttpRequest, id: str) -> HttpResponse:
    """Gives the public news and standings, as text for a group chat."""
    return reply({"text": notices.digest(session_of(request))})


@router.get("/{id}/night")
def night(request: HttpRequest, id: str) -> HttpResponse:
    """Lists the games proposed for club night, among those that you may know of. A `round` of 0 cannot be played."""
    session = session_of(request)
    called = upcoming(session.view, int(time.time()))
    if called is None:
        return reply({"day": None, "games": [], "free": []})
    tables, free = programme_for(session.view, session.ruleset, called, known_fixtures(session))
    games = [
        {
            "title": fixture.title,
            "players": fixture.players,
            "secret": fixture.is_secret,
            "round": number,
            "stand_ins": stand_ins,
        }
        for fixture, number, stand_ins, _ in tables
    ]
    return reply({"day": called.day, "games": games, "free": free})


@router.get("/{id}/meetings", openapi_extra=documented(schemas.ClubCalendar))
def meetings(request: HttpRequest, id: str) -> HttpResponse:
    """Says when the club meets, and lists the club nights and closings of the next 12 turns."""
    session = session_of(request)
    calendar = session.view.calendar
    in_words = meetings_in_words(calendar.meetings, calendar.zone) if calendar.meetings else None
    promised = commitment_in(session)
    occasions = session.coming_up().occasions(MANY_TURNS)
    return reply(schemas.ClubCalendar(in_words, occasions, promised.sentence if promised else None))


@router.get("/{id}/honours")
def honours(request: HttpRequest, id: str) -> HttpResponse:
    """Lists the honours. There are none until the campaign is over."""
    return reply({"honours": [each._asdict() for each in chronicle.honours_in(session_of(request))]})


@router.get("/{id}/contests", openapi_extra=documented(schemas.Contests))
def contests(request: HttpRequest, id: str) -> HttpResponse:
    """Lists the contests, each with its table and its entries. An entry that `is_waiting` is a claim to be answered."""
    session = session_of(request)
    found = []
    for table in session.contests():
        standings = [schemas.Ranked.of(row, session.view.players[row.player]) for row in table.standings]
        found.append(schemas.Contest(table.id, table.name, standings, table.entries))
    return reply(schemas.Contests(found))


@router.get("/{id}/keepsake")
def download_keepsake(request: HttpRequest, id: str) -> HttpResponse:
    """Gives the chronicle as one HTML file that needs nothing else."""
    return keepsake.file_of(session_of(request))
