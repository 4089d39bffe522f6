"""Where a campaign's notices go: the club's chat, each side's, and each seat's own."""

import time
from typing import NamedTuple

from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.state import PUBLIC
from warroom.engine.text import tidy
from warroom.storage import notices, sql
from warroom.storage.chat_services import read_address
from warroom.storage.models import Channel, Notice
from warroom.storage.outbox import NEVER
from warroom.storage.seat_session import SeatSession

_GREETINGS = {
    "club": "the campaign's public news",
    "side": "your side's notes and secret news, and word of whose move it is,",
    "mine": "word when it is your move, and a reminder",
}


def _seat_of_own_side(session: SeatSession) -> str | None:
    side = session.view.my_side
    return notices.seat_of(side) if side and session.view.status != "setup" and not session.by else None


def _seat_for(session: SeatSession, which: str) -> str:
    """Gives the seat under which a channel is stored, or refuses one that is not the session's."""
    if which not in _GREETINGS:
        raise Refusal("A channel is “club”, “side” or “mine”.")
    if session.is_playground:
        raise NotYours("A demo sends no notices.")
    if which == "side":
        if seat := _seat_of_own_side(session):
            return seat
        raise NotYours("A side's channel is for its players to set, once the campaign has begun.", "CO-7")
    is_own_channel = which == "mine" and session.view.me
    if session.by or not (session.view.is_gamesmaster or is_own_channel):
        raise NotYours("That channel is not yours to set.")
    return PUBLIC if which == "club" else session.seat


class Health(NamedTuple):
    """How sending to a channel is going."""

    service: str
    # In a row.
    failures: int
    # The service says that there is no such address, so nothing more is sent to it.
    is_gone: bool


def of(session: SeatSession) -> dict[str, Health]:
    """Gives the health of the channels that the seat may know of, under the keys "club", "side" and "mine"."""
    names = {PUBLIC: "club"}
    if not session.by:
        names[session.seat] = "mine"
    if side_seat := _seat_of_own_side(session):
        names[side_seat] = "side"
    rows = Channel.objects.filter(campaign=session.campaign_id).values_list(
        "seat", "service", "failures", "rests_until"
    )
    return {
        names[seat]: Health(service, failures, is_gone=rests_until == NEVER)
        for seat, service, failures, rests_until in rows
        if seat in names
    }


def connect(session: SeatSession, which: str, typed: str, link: str) -> None:
    """Points a channel at an address, and queues a greeting so that the person can see that it works."""
    seat = _seat_for(session, which)
    service, address = read_address(tidy(typed))
    now = int(time.time())
    with sql.locked(session.campaign_id):
        details = {"service": service, "address": address, "link": link, "failures": 0, "rests_until": 0}
        channel, _ = Channel.objects.update_or_create(campaign_id=session.campaign_id, seat=seat, defaults=details)
        Notice.objects.filter(channel=channel).delete()
        Notice.objects.create(channel=channel, due=now, text=f"Warroom will send {_GREETINGS[which]} here.")
        if seat != PUBLIC:
            notices.plan_reminders(channel, session.moves_sent_to(seat), now)


def disconnect(session: SeatSession, which: str) -> None:
    with sql.locked(session.campaign_id):
        Channel.objects.filter(campaign=session.campaign_id, seat=_seat_for(session, which)).delete()
