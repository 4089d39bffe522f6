"""The chronicle as one HTML file, which opens anywhere with no server."""

import re
from collections.abc import Iterator
from itertools import groupby

import msgspec
from django.http import HttpResponse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from warroom.engine.log import Line
from warroom.history.news import turn_of
from warroom.storage import pictures
from warroom.storage.seat_session import SeatSession
from warroom.web import assets, side_styles, standings_chart
from warroom.web.chronicle import annals, honours_in, scores_by_turn, stop_title
from warroom.web.large_downloads import attachment_in_parts
from warroom.web.rendering import environment, macros
from warroom.web.request_context import Visit, seated

MOST_FRAMES = 41
_STYLES = ("base.css", "parts.css", "forms.css", "board.css", "grid.css", "chronicle.css")
_BACKDROP = re.compile(r'<image href="pictures/\w+"[^>]*/>')
_PICTURE = re.compile(r'<(img|image) (src|href)="pictures/(\w+)"')


def file_of(present: SeatSession) -> HttpResponse:
    view = present.view
    ruleset = present.ruleset
    stops = sorted({view.chapter * frame // (MOST_FRAMES - 1) for frame in range(MOST_FRAMES)})
    styles = [assets.FOLDER / name for name in _STYLES]
    if ruleset.key in assets.STYLED:
        styles.append(assets.RULESET_FOLDERS[ruleset.key] / "style.css")
    template = environment().get_template("keepsake.html")
    page = template.render(
        view=view,
        ruleset=ruleset,
        standings=present.standings,
        styles=assets.embedded(styles) + side_styles.embedded(view),
        script=Markup((assets.FOLDER / "time-lapse.js").read_text("utf-8")),
        map=macros(f"{ruleset.key}/{ruleset.exports.map}") if ruleset.exports.map else None,
        frames=((stop_title(present, stop), present.at_chapter(stop + 1, lifts_fog=True)) for stop in stops),
        last=len(stops) - 1,
        chart=_chart(present),
        honours=honours_in(present),
        present=present,
        stories=present.stories().values(),
        annals=_annals_by_heading(present),
    )
    parts = _with_pictures(present, _with_one_backdrop(page))
    return attachment_in_parts(f"{view.name} chronicle", "html", parts, "text/html; charset=utf-8")


def _chart(session: SeatSession) -> tuple[object, ...]:
    """Gives what the chart of scores is drawn from, once there are two turns to join."""
    scores = tuple((turn, msgspec.json.encode(each)) for turn, each in scores_by_turn(session).items())
    return standings_chart.of_rivals(session.view, session.standings, scores)


def _annals_by_heading(session: SeatSession) -> dict[str, list[Line]]:
    before_turns = "Setting up" if session.view.steps else "The annals"
    by_turn = groupby(sorted(annals(session), key=turn_of), key=turn_of)
    return {f"Turn {turn}" if turn else before_turns: list(lines) for turn, lines in by_turn}


def _with_one_backdrop(page: str) -> str:
    """Makes every frame of a map use one copy of its backdrop."""
    found = _BACKDROP.search(page)
    if not found:
        return page
    page = _BACKDROP.sub('<use href="#backdrop"/>', page)
    return page.replace('<g id="backdrop">', f'<g id="backdrop">{found[0]}', 1)


def _with_pictures(session: SeatSession, page: str) -> Iterator[bytes]:
    """Gives the page in parts, with each picture in it once. The page's script copies a photo that is used again."""
    held = set()
    done_until = 0
    for found in _PICTURE.finditer(page):
        yield page[done_until : found.start()].encode()
        done_until = found.end()
        tag, attribute, name = found.groups()
        yield f'<{tag} data-picture="{name}"'.encode()
        if (tag, name) not in held:
            held.add((tag, name))
            address = assets.data_address("image/webp", pictures.find(session, name) or b"")
            yield f' {attribute}="{address}"'.encode()
    yield page[done_until:].encode()


@require_safe
@seated
def keepsake(visit: Visit) -> HttpResponse:
    return file_of(visit.session)
