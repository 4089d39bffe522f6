"""The chronicle as one HTML file, which opens anywhere with no server."""

import re

from django.http import HttpResponse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from warroom.campaigns import pictures
from warroom.campaigns.sitting import Sitting
from warroom.web import assets
from warroom.web.chronicle import annals, honours_in, stop_title
from warroom.web.downloads import attachment
from warroom.web.rendering import environment, macros
from warroom.web.visits import Visit, seated

MOST_FRAMES = 41
_STYLES = ("base.css", "parts.css", "forms.css", "board.css", "grid.css", "chronicle.css")


def file_of(present: Sitting) -> HttpResponse:
    view, ruleset = present.view, present.ruleset
    stops = sorted({view.chapter * n // (MOST_FRAMES - 1) for n in range(MOST_FRAMES)})
    own_style = [assets.RULESET_FOLDERS[key] / "style.css" for key in assets.STYLED & {ruleset.key}]
    scores = present.scores_by_turn()
    page = (
        environment()
        .get_template("keepsake.html")
        .render(
            view=view,
            ruleset=ruleset,
            standings=present.standings,
            styles=assets.embedded([*(assets.FOLDER / name for name in _STYLES), *own_style]),
            script=Markup((assets.FOLDER / "time-lapse.js").read_text("utf-8")),
            map=macros(f"{ruleset.key}/{ruleset.paperwork.map}") if ruleset.paperwork.map else None,
            frames=((stop_title(present, stop), present.at_chapter(stop + 1, lifts_fog=True)) for stop in stops),
            last=len(stops) - 1,
            chart=(scores, tuple(view.players[row.player] for row in present.standings)) if len(scores) > 1 else (),
            honours=honours_in(present),
            stories=present.stories().values(),
            news=annals(present),
        )
    )
    return attachment(
        f"{view.name} chronicle", "html", _with_pictures(present, page).encode(), "text/html; charset=utf-8"
    )


def _with_pictures(sitting: Sitting, page: str) -> str:
    """A map's backdrop is in every frame, so it is held once and used in each."""
    backdrop = re.compile(r'<image href="pictures/\w+"[^>]*/>')
    if found := backdrop.search(page):
        page = backdrop.sub('<use href="#backdrop"/>', page).replace(
            '<g id="backdrop">', f'<g id="backdrop">{found[0]}', 1
        )
    return re.sub(
        r'(<img src|<image href)="pictures/(\w+)"',
        lambda each: f'{each[1]}="{assets.data_address("image/webp", pictures.find(sitting, each[2]) or b"")}"',
        page,
    )


@require_safe
@seated
def keepsake(visit: Visit) -> HttpResponse:
    return file_of(visit.sitting)
