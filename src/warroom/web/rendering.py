"""The template engine, and what every template may use."""

from functools import cache, lru_cache
from typing import Any

import jinja2
from django.http import HttpResponse

from warroom.club import calendar
from warroom.club.meeting_days import meetings_in_words
from warroom.engine import text
from warroom.engine.fields import changed_from_default, describe
from warroom.engine.side_standings import rank_sides
from warroom.engine.state import GAMESMASTER
from warroom.formats.rulebooks import rulebook_of
from warroom.kit.board import arrow
from warroom.kit.models import by_size
from warroom.rulesets import installed
from warroom.web import assets, board_paths, markup, side_styles
from warroom.web.indentation import WithoutIndentation
from warroom.web.presets import preset_inputs
from warroom.web.side_remarks import remarks_on_sides
from warroom.web.standings_chart import chart_of


@cache
def environment() -> jinja2.Environment:
    """Sets Jinja up. A ruleset's templates are found under its key, as in galaxy/map.html."""
    own_templates = {
        key: jinja2.FileSystemLoader(assets.folder_of(each) / "templates") for key, each in installed().items()
    }
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader("warroom.web"), jinja2.PrefixLoader(own_templates)]),
        autoescape=True,
        auto_reload=False,
        extensions=[WithoutIndentation],
        undefined=jinja2.StrictUndefined,
    )
    templates.filters.update(
        rich=markup.rich,
        plain=text.plain,
        rulings=markup.rulings,
        moment=markup.moment,
        ordinal=text.ordinal,
        sentence=text.sentence,
        clause=markup.clause,
        routes_path=board_paths.routes_path,
        curve_to=board_paths.curve_to,
        day=calendar.day_in_words,
        signed=text.signed,
        percent="{:.0%}".format,
        commas="{:,}".format,
    )
    # Jinja copies the globals for every page and every import, so those of its own that we never use are dropped.
    for unused in ("lipsum", "cycler", "joiner"):
        del templates.globals[unused]
    templates.globals.update(
        GAMESMASTER=GAMESMASTER,
        static=assets.URL,
        # These wrap a macro whose arguments are immutable. The second is for macros that draw a lot.
        cached=lru_cache(maxsize=4096),
        cached_few=lru_cache(maxsize=32),
        changed_from_default=changed_from_default,
        chart_of=chart_of,
        arrow_path=arrow,
        by_size=by_size,
        count=text.count,
        has=hasattr,
        describe=describe,
        rulebook_of=rulebook_of,
        meetings_in_words=meetings_in_words,
        preset_inputs=preset_inputs,
        emblem_classes=markup.emblem_classes,
        listed=text.listed,
        rank_sides=rank_sides,
        remarks_on_sides=remarks_on_sides,
        side_styles=side_styles.link,
        pips=markup.pips,
        rule_link=markup.rule_link,
        helpers={key: ruleset.interface.helpers for key, ruleset in installed().items()},
    )
    return templates


@cache
def cards_of(key: str) -> Any:
    """Gives the macros of a ruleset's cards.html, or of the plain one if it has none."""
    return environment().select_template([f"{key}/cards.html", "cards.html"]).module


@cache
def macros(template: str) -> Any:
    """Gives a template's macros, for Python to call."""
    return environment().get_template(template).module


def render(template: str, status: int = 200, /, **context: Any) -> HttpResponse:
    """Draws a whole page. It is handed `ui` and `frame`, since an `import` in it would be run again at every visit."""
    page = environment().get_template(template).render(context, ui=macros("ui.html"), frame=macros("frame.html"))
    return HttpResponse(page, status=status, charset="utf-8")
