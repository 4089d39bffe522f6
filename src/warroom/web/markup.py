"""Small pieces of markup that pages use by the hundred, and that are quicker as functions than as macros."""

import re
from datetime import UTC, datetime
from functools import cache, lru_cache

from markupsafe import Markup, escape

from warroom.engine.sides import BADGE_EMBLEMS
from warroom.engine.text import MENTION, emblem_of

# These have no common factor, so they give 180 different pairs. Up to 20 players differ by shape alone.
_COLOURS = 9
_SHAPES = 20


def emblem_classes(emblem: int) -> str:
    """Gives the CSS classes for the colour and shape of a player's emblem, or of a side's badge."""
    if emblem >= BADGE_EMBLEMS:
        return f"badge side{emblem - BADGE_EMBLEMS}"
    return f"c{emblem % _COLOURS} s{emblem % _SHAPES}"


def rich(text: object) -> Markup:
    """Escapes text, and draws each player's emblem before their name."""
    return _rich(str(text))


@lru_cache(maxsize=4096)
def _rich(text: str) -> Markup:
    return Markup(MENTION.sub(_mention, str(escape(text))))


def _mention(found: re.Match[str]) -> str:
    emblem, name, ending = found.groups()
    classes = emblem_classes(emblem_of(emblem))
    return f'<span class="n"><i class="e {classes}"></i><bdi>{name}</bdi>{ending}</span>'


@cache
def pips(left: int, hull: int) -> Markup:
    """Draws a ship's hull points, full and lost."""
    marks = "<i></i>" * left + "<u></u>" * (hull - left)
    return Markup(f'<span class="pips" role="img" aria-label="{left} of {hull} hull">{marks}</span>')


@cache
def rule_link(rule: str) -> Markup:
    """Links to a rule. The link is relative, since all of a campaign's pages are in one folder."""
    return Markup('<a class="rule" href="rules#{0}">{0}</a>').format(rule) if rule else Markup()


def rulings(text: str) -> Markup:
    """Escapes a rule's text, and sets our own ruling apart from what its authors wrote."""
    theirs, diamond, ours = text.partition("◆")
    return Markup('{}<span class="ruling">◆{}</span>').format(theirs, ours) if diamond else escape(text)


def moment(timestamp: int) -> Markup:
    """Draws a time in UTC, which the page's script rewrites in the reader's own time zone."""
    at = datetime.fromtimestamp(timestamp, UTC)
    return Markup(f'<time datetime="{at:%Y-%m-%dT%H:%MZ}">{at:%a %d %b %H:%M} UTC</time>')


def clause(sentence: str) -> str:
    """Lowers a sentence's first letter, so that it can follow a colon."""
    return sentence[:1].lower() + sentence[1:]
