"""Small pieces of markup that pages use by the hundred, and that are quicker as functions than as macros."""

import re
import time
from functools import cache, lru_cache

from markupsafe import Markup, escape

from warroom.engine.text import MENTION, emblem_of

# Having no common factor, these give 180 different pairs. Up to 20 players differ by shape alone.
_COLOURS = 9
_SHAPES = 20


def emblem_classes(emblem: int) -> str:
    return f"c{emblem % _COLOURS} s{emblem % _SHAPES}"


def rich(text: object) -> Markup:
    """Text, escaped, with each player's emblem drawn before their name."""
    return _rich(str(text))


@lru_cache(maxsize=4096)
def _rich(text: str) -> Markup:
    return Markup(MENTION.sub(_mention, str(escape(text))))


def _mention(found: re.Match[str]) -> str:
    return (
        f'<span class="n"><i class="e {emblem_classes(emblem_of(found[1]))}"></i><bdi>{found[2]}</bdi>{found[3]}</span>'
    )


@cache
def pips(left: int, hull: int) -> Markup:
    marks = "<i></i>" * left + "<u></u>" * (hull - left)
    return Markup(f'<span class="pips" role="img" aria-label="{left} of {hull} hull">{marks}</span>')


@cache
def rule_link(rule: str) -> Markup:
    """Every page of a campaign is in one folder, so the link can be relative."""
    return Markup('<a class="rule" href="rules#{0}">{0}</a>').format(rule) if rule else Markup()


def rulings(text: str) -> Markup:
    """A rule's text, with our ruling set apart from the authors' part."""
    theirs, diamond, ours = text.partition("◆")
    return Markup('{}<span class="ruling">◆{}</span>').format(theirs, ours) if diamond else escape(text)


def moment(timestamp: int) -> Markup:
    """The page's script rewrites this in the reader's own time zone."""
    at = time.gmtime(timestamp)
    machine, person = time.strftime("%Y-%m-%dT%H:%MZ", at), time.strftime("%a %d %b %H:%M UTC", at)
    return Markup(f'<time datetime="{machine}">{person}</time>')
