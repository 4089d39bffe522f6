"""The gamesmaster's page for arranging the sides, and the page that allies share (CO-7)."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.club.side_notes import MOST_NOTES, NoteAdded, NoteTakenDown, notes_of
from warroom.club.sides import placeable_players, side_for
from warroom.engine.refusal import Missing, NotYours
from warroom.engine.sides import Side
from warroom.engine.state import Note, Player
from warroom.engine.tasks import Wait
from warroom.engine.view import View
from warroom.storage.log import NumberedLine
from warroom.storage.seat_session import SeatSession
from warroom.web import log_lines
from warroom.web.request_context import Visit, seated

# A side's secrets are picked from this many of the latest lines of the log.
_SECRETS_REACH = 80
_SECRETS_SHOWN = 12


class Placing(NamedTuple):
    """A player whom the gamesmaster may put on a side, and the side that they have or would get."""

    player: Player
    side: Side | None


class Ally(NamedTuple):
    player: Player
    waits: list[Wait]


class Camp(NamedTuple):
    """All that the allies' page shows of one side."""

    side: Side
    allies: list[Ally]
    # Newest first.
    notes: list[Note]


@require_safe
@seated
def sides(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    view = visit.session.view
    may_place = "place_on_side" in visit.powers
    placings = [_placing(view, player) for player in placeable_players(view)] if may_place else []
    return visit.render("sides.html", visit.desk_tab, placings=placings)


def _placing(view: View[Any], player: str) -> Placing:
    if view.status == "setup":
        return Placing(view.players[player], view.sides.of(player))
    return Placing(view.players[player], side_for(view.sides, player, view.contenders, has_begun=True))


@require_safe
@seated
def allies(visit: Visit) -> HttpResponse:
    session = visit.session
    view = session.view
    return visit.render(
        "allies.html",
        "./",
        camps=[_camp(view, side) for side in _sides_open_to(view)],
        secrets=log_lines.drawn(session, _secrets_of_this_turn(session)),
        most_notes=MOST_NOTES,
    )


def _sides_open_to(view: View[Any]) -> tuple[Side, ...]:
    """Gives a player their own side, and a gamesmaster who does not play every side; or refuses."""
    if not view.sides:
        raise Missing("This campaign has no sides.")
    if view.status == "setup":
        raise NotYours("Each side's page opens when the campaign starts.", "CO-7")
    if view.my_side:
        return (view.my_side,)
    if view.is_gamesmaster and not view.me:
        return view.sides.named
    raise NotYours("That page is for the players on a side.", "CO-7")


def _camp(view: View[Any], side: Side) -> Camp:
    members = [player for player in view.present.values() if player.id in side.members]
    allies = [Ally(player, [wait for wait in view.waiting if player.id in wait.owners]) for player in members]
    return Camp(side, allies, notes_of(view, side.members[0]))


def _secrets_of_this_turn(session: SeatSession) -> list[NumberedLine]:
    """Picks the latest private lines, such as sealed orders. Whoever sees all has every side's, so is given none."""
    if session.view.sees_all:
        return []
    secrets = []
    for each in log_lines.latest(session, _SECRETS_REACH):
        line = each.line
        if line.private and line.turn == session.view.turn and not isinstance(line.event, NoteAdded | NoteTakenDown):
            secrets.append(each)
    return secrets[:_SECRETS_SHOWN]
