"""The template engine, and what every template may use."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import jinja2
import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from markupsafe import Markup

from warroom.club import calendar
from warroom.engine import text
from warroom.engine.fields import changed_from_default, describe, rows_field
from warroom.engine.log import Line
from warroom.engine.state import GAMESMASTER
from warroom.formats.rulebooks import rulebook_of
from warroom.kit.board import arrow
from warroom.kit.models import by_size
from warroom.lab.study import presets
from warroom.rulesets import installed
from warroom.storage import health, tokens
from warroom.web import assets, quick_markup
from warroom.web.indentation import WithoutIndentation
from warroom.web.standings_chart import chart_of

_HIDDEN_INPUTS = Markup(
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="_key" value="{}">'
)


@cache
def environment() -> jinja2.Environment:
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
        rich=quick_markup.rich,
        plain=text.plain,
        rulings=quick_markup.rulings,
        moment=quick_markup.moment,
        ordinal=text.ordinal,
        sentence=text.sentence,
        day=calendar.day_in_words,
        signed=text.signed,
        commas="{:,}".format,
    )
    templates.globals.update(
        GAMESMASTER=GAMESMASTER,
        static=assets.URL,
        styled=assets.STYLED,
        cached=lru_cache(maxsize=4096),
        cached_few=lru_cache(maxsize=32),
        changed_from_default=changed_from_default,
        chart_of=chart_of,
        arrow_path=arrow,
        takes_files=lambda action: rows_field(action) is not None,
        by_size=by_size,
        count=text.count,
        has=hasattr,
        storage_troubles=health.troubles,
        describe=describe,
        rulebook_of=rulebook_of,
        presets_of=presets,
        schedule_in_words=calendar.schedule_in_words,
        holiday_in_words=calendar.holiday_in_words,
        emblem_classes=quick_markup.emblem_classes,
        pips=quick_markup.pips,
        rule_link=quick_markup.rule_link,
        helpers={key: ruleset.interface.helpers for key, ruleset in installed().items()},
    )
    return templates


@cache
def cards_of(key: str) -> Any:
    return environment().select_template([f"{key}/cards.html", "cards.html"]).module


@cache
def macros(template: str) -> Any:
    return environment().get_template(template).module


class DrawnLine(NamedTuple):
    turn: int
    is_loud: bool
    # Such as that someone has sealed their orders, or is done.
    is_routine: bool
    text: str
    markup: Markup


@lru_cache(maxsize=16384)
def log_line(stored: bytes) -> DrawnLine:
    """Lines never change, so each is drawn once."""
    line = msgspec.json.decode(stored, type=Line)
    return DrawnLine(line.turn, line.loud, line.rule in ("", "CO-3"), line.text, macros("log_parts.html").line(line))


def form_secrets(request: HttpRequest) -> Markup:
    """Draws what every form carries: Django's CSRF token, and a key so that sending the form twice acts once."""
    return _HIDDEN_INPUTS.format(get_token(request), tokens.fresh())


def render(template: str, status: int = 200, /, **context: Any) -> HttpResponse:
    return HttpResponse(environment().get_template(template).render(context), status=status)
