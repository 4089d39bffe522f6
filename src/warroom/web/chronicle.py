"""The campaign's past, a turn at a time, with its stories and its honours."""

import msgspec
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.club.honours import Honour, honours
from warroom.club.stories import Tell
from warroom.club.submission import Submission
from warroom.engine.log import Line
from warroom.engine.text import count, number_in
from warroom.storage import pictures
from warroom.storage.notices import is_news
from warroom.storage.seat_session import SeatSession
from warroom.web.form_posts import Attempt, inputs_of
from warroom.web.htmx import go_to
from warroom.web.request_context import Visit, seated

_NEWS_REACH = 40


def stop_title(present: SeatSession, stop: int) -> str:
    """A stop is the end of the chapter with its number, so 0 is the start and the last is the present."""
    view = present.view
    if stop >= view.chapter:
        return "The end" if view.outcome else "Now"
    return "The start" if not stop else f"After turn {stop}" if view.steps else f"After {count(stop, 'result')}"


def is_history(line: Line) -> bool:
    """Not the club's calendar, which cites the rule on deadlines or none."""
    return line.rule != "CO-2" and not line.text.startswith("Club night")


def annals(session: SeatSession) -> list[Line]:
    """All the news that this seat may read."""
    lines = (msgspec.json.decode(line, type=Line) for line in session.log(0, session.view.log_length))
    return [line for line in lines if is_news(session.ruleset, line) and is_history(line)]


def honours_in(session: SeatSession) -> list[Honour]:
    if not (view := session.view).outcome:
        return []
    scores = [msgspec.json.decode(data) for _, data in session.scores_by_turn()]
    return list(honours(view, session.standings, scores))


@require_safe
@seated
def chronicle(visit: Visit) -> HttpResponse:
    query, present = visit.request.GET, visit.session
    view = present.view
    stop = min(number_in(query.get("at"), view.chapter), view.chapter)
    lifts_fog = view.sees_all and query.get("fog") != "mine"
    past = present.at_chapter(stop + 1, lifts_fog=lifts_fog)
    is_last, stories = stop == view.chapter, present.stories().items()
    return visit.render(
        "chronicle.html",
        "log",
        past=past,
        stop=stop,
        title=stop_title(present, stop),
        lifts_fog=lifts_fog,
        news=[] if is_last and view.outcome else [*filter(is_history, past.news(_NEWS_REACH))][:-6:-1],
        stories=[each for each in reversed(stories) if is_last or each[1].chapter == stop],
        honours=honours_in(present) if is_last else [],
    )


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def story(visit: Visit) -> HttpResponse:
    visit.check_own_seat()
    request, session, attempt = visit.request, visit.session, Attempt(visit.request)
    session.offer(None, Tell)
    typed = inputs_of(request)
    if request.method == "POST":
        told = {"title": typed.get("title", ""), "paragraphs": [*filter(str.strip, typed.get("text", "").splitlines())]}
        with attempt:
            for photo in request.FILES.getlist("_photo")[:1]:
                told["picture"] = pictures.add_photo(session, photo, photo.size or 0).picture
            session.act(Submission(None, Tell.tag(), told), request.POST.get("_key", ""))
            return go_to(request, f"{visit.home}chronicle")
    return visit.render("story.html", "log", attempt.status, typed=typed, refusal=attempt.refusal)
