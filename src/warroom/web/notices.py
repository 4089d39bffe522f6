"""Setting up notices, and the news as text to paste into a chat."""

from collections.abc import Sequence

from django.conf import settings
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.engine.side_standings import rank_sides
from warroom.engine.sides import Side
from warroom.engine.state import Player
from warroom.engine.working import Working
from warroom.storage import channels
from warroom.storage.notices import harmless, where_it_stands
from warroom.storage.seat_session import SeatSession
from warroom.web.form_posts import Attempt
from warroom.web.htmx import go_to
from warroom.web.links import site
from warroom.web.request_context import Visit, seated

_NEWS_REACH = 60
_NEWS_LINES = 6


def digest(session: SeatSession) -> str:
    """Gives the latest public news, what is awaited, and the standings."""
    public = session.as_anyone()
    lines = [line.text for line in public.news(_NEWS_REACH)[-_NEWS_LINES:]]
    lines += where_it_stands(public.ruleset, public.view)
    if sides := rank_sides(public.view, public.standings):
        lines.append(_scores_in_a_line([(row.side, row.figures) for row in sides], are_means=sides[0].is_mean))
    if public.standings:
        lines.append(_scores_in_a_line([(public.view.players[row.player], row.figures) for row in public.standings]))
    return "\n".join([f"Warroom · {harmless(public.view.name)}", *(f"• {harmless(line)}" for line in lines)])


def _scores_in_a_line(table: Sequence[tuple[Player | Side, Sequence[Working]]], *, are_means: bool = False) -> str:
    """Gives each player's or side's score and first tie-break."""
    _, leaders_figures = table[0]
    titles = " / ".join(figure.title for figure in leaders_figures[:2])
    rows = []
    for holder, figures in table:
        totals = "/".join(str(figure.total) for figure in figures[:2])
        rows.append(f"{holder} {totals}")
    return f"{titles}{', as means' if are_means else ''}: {', '.join(rows)}."


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def notices(visit: Visit) -> HttpResponse:
    visit.check_own_seat()
    request = visit.request
    session = visit.session
    attempt = Attempt(request)
    which = request.POST.get("which", "")
    address = request.POST.get("address", "")
    if request.method == "POST":
        with attempt:
            if "stop" in request.POST:
                channels.disconnect(session, which)
            else:
                channels.connect(session, which, address, site(request) + visit.home)
            return go_to(request, f"{visit.home}notices")
    return visit.render(
        "notices.html",
        visit.desk_tab if session.view.is_gamesmaster else "",
        attempt.status,
        digest=digest(session),
        channels=channels.of(session),
        takes_any=settings.NOTIFIES_ANY_ADDRESS,
        typed={which: (address, attempt.refusal)},
    )
