"""Setting up notices, and the news as text to paste into a chat."""

from django.conf import settings
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.storage import channels
from warroom.storage.notices import harmless, where_it_stands
from warroom.storage.seat_session import SeatSession
from warroom.web.form_posts import Attempt
from warroom.web.htmx import go_to
from warroom.web.links import site
from warroom.web.request_context import Visit, seated

_NEWS_REACH = 60


def digest(session: SeatSession) -> str:
    public = session.as_anyone()
    view = public.view
    lines = [line.text for line in public.news(_NEWS_REACH)[-6:]] + where_it_stands(public.ruleset, view)
    if table := ", ".join(
        f"{view.players[row.player]} {'/'.join(str(each.total) for each in row.figures[:2])}"
        for row in public.standings
    ):
        lines.append(f"{' / '.join(each.title for each in public.standings[0].figures[:2])}: {table}.")
    return "\n".join([f"Warroom · {harmless(view.name)}", *(f"• {harmless(line)}" for line in lines)])


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def notices(visit: Visit) -> HttpResponse:
    visit.check_own_seat()
    request, session, attempt = visit.request, visit.session, Attempt(visit.request)
    which, address = request.POST.get("which", ""), request.POST.get("address", "")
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
