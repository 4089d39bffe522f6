"""The campaign's past, a turn at a time, with its stories and its honours."""

from collections.abc import Mapping

import msgspec
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.club.friendlies import removable_friendlies
from warroom.club.honours import Honour, honours
from warroom.club.stories import Tell, removable
from warroom.club.submission import Submission
from warroom.engine.log import Line
from warroom.engine.text import count, number_in
from warroom.history import news
from warroom.storage import pictures
from warroom.storage.seat_session import SeatSession
from warroom.web.form_posts import Attempt, inputs_of
from warroom.web.htmx import go_to
from warroom.web.request_context import Visit, seated

# Of the last lines before a stop, the chronicle's page shows the last few that are history.
_NEWS_REACH = 120
_NEWS_LINES = 5


def stop_title(present: SeatSession, stop: int) -> str:
    """Names a stop, which is the end of the chapter with its number. So 0 is the start, and the last is the present."""
    view = present.view
    if stop >= view.chapter:
        return "The end" if view.outcome else "Now"
    if stop == 0:
        return "The start"
    return f"After turn {stop}" if view.steps else f"After {count(stop, 'result')}"


def annals(session: SeatSession, reach: int | None = None) -> list[Line]:
    """Lists the history that this seat may read and that still counts, among its last lines or else in all."""
    lines = (each.line for each in session.standing_lines(reach))
    return [line for line in lines if news.is_history(session.ruleset, line, lifts_fog=session.view.sees_all)]


def scores_by_turn(session: SeatSession) -> Mapping[int, Mapping[str, int]]:
    """Gives each turn's scores in order. After the end they are the true ones, or none if those are secret."""
    true_scores = session.ruleset.exports.true_scores
    if true_scores and session.view.outcome:
        return dict(sorted(true_scores(session.view, session).items()))
    return {turn: msgspec.json.decode(data) for turn, data in session.scores_by_turn()}


def honours_in(session: SeatSession) -> list[Honour]:
    if not session.view.outcome:
        return []
    return honours(session.view, session.standings, list(scores_by_turn(session).values()))


@require_safe
@seated
def chronicle(visit: Visit) -> HttpResponse:
    query = visit.request.GET
    present = visit.session
    view = present.view
    stop = min(number_in(query.get("at"), view.chapter), view.chapter)
    is_last = stop == view.chapter
    lifts_fog = view.sees_all and query.get("fog") != "mine"
    past = present.at_chapter(stop + 1, lifts_fog=lifts_fog)
    # At the end, the honours take the place of the news.
    latest = [] if is_last and view.outcome else annals(past, _NEWS_REACH)[-_NEWS_LINES:]
    stories = {number: story for number, story in present.stories().items() if is_last or story.chapter == stop}
    friendlies = [(number, game) for number, game in present.friendlies().items() if is_last or game.chapter == stop]
    return visit.render(
        "chronicle.html",
        "log",
        past=past,
        stop=stop,
        title=stop_title(present, stop),
        lifts_fog=lifts_fog,
        has_fog=view.sees_all and view.me and not present.ruleset.secrecy.rolls_in_the_open,
        is_corrected_since=not is_last and past.is_corrected_since(_NEWS_REACH),
        news=latest[::-1],
        stories=reversed(stories.items()),
        removable=removable(view),
        friendlies=friendlies[::-1],
        removable_friendlies=removable_friendlies(view),
        honours=honours_in(present) if is_last else [],
    )


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def story(visit: Visit) -> HttpResponse:
    visit.check_own_seat()
    request = visit.request
    visit.session.offer(None, Tell)
    typed = inputs_of(request)
    attempt = Attempt(request)
    if request.method == "POST":
        paragraphs = [paragraph for paragraph in typed.get("text", "").splitlines() if paragraph.strip()]
        told = {"title": typed.get("title", ""), "paragraphs": paragraphs}
        with attempt:
            if photos := request.FILES.getlist("_photo"):
                told["picture"] = pictures.add_photo(visit.session, photos[0], photos[0].size or 0).picture
            visit.session.act(Submission(None, Tell.tag(), told), request.POST.get("_key", ""))
            return go_to(request, f"{visit.home}chronicle")
    return visit.render("story.html", "log", attempt.status, typed=typed, refusal=attempt.refusal)
