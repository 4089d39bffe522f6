"""The style sheet that gives each side its badge, and each of its players a shade of its colours (CO-7).

An emblem's number never changes, so the state, the log and every cached picture are the same whatever the colours are.
The sheet's address spells out who is on which side, so it needs no seat, and a browser may keep it for good.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from warroom.engine.sides import MOST_SIDES
from warroom.engine.state import MOST_PLAYERS
from warroom.engine.view import View
from warroom.web import assets
from warroom.web.markup import emblem_classes

# These must match parts.css, which has the shades and the badges' outlines.
_SHADES = 4
# The shades on which white reads better than ink.
_DARK_SHADES = {"blue": (0, 2), "orange": (2,), "green": (2,), "pink": (2,), "gold": (2,), "grey": (2,)}
# A side's number, colours and badge, and then the emblem of each of its players.
_SIDE = re.compile(rf"([1-9])\.({'|'.join(_DARK_SHADES)})\.([a-z]{{1,12}})((?:\.[0-9]{{1,2}}){{0,{MOST_PLAYERS}}})")
# A player's usual colour might pass for a side's.
_ON_NO_SIDE = ":root :is(.c0, .c1, .c2, .c3, .c4, .c5, .c6, .c7, .c8) { color: var(--muted) }\n"


def link(view: View[Any]) -> Markup:
    """Draws the link to the sheet, or nothing if the campaign has no sides."""
    return _link(_scheme_of(view)) if view.sides else Markup()


def embedded(view: View[Any]) -> Markup:
    """Gives the sheet itself, for a page that is saved as one file."""
    return Markup(_sheet(_scheme_of(view)))


@require_safe
def style_sheet(request: HttpRequest) -> HttpResponse:
    sheet = _sheet(request.GET.get("of", ""))
    return HttpResponse(sheet, "text/css", headers={"Cache-Control": "max-age=31536000, immutable"})


def _scheme_of(view: View[Any]) -> str:
    sides = []
    for side in view.sides.named:
        emblems = "".join(f".{view.players[member].emblem}" for member in side.members)
        sides.append(f"{side.number}.{side.colours}.{side.badge}{emblems}")
    return "-".join(sides)


@lru_cache(maxsize=256)
def _link(scheme: str) -> Markup:
    return Markup('<link rel="stylesheet" href="/sides.css?of={}&amp;v={}">').format(scheme, assets.VERSION)


def _sheet(scheme: str) -> str:
    """Passes over whatever it cannot read, since anyone may ask for any address."""
    sides = (_SIDE.fullmatch(side) for side in scheme.split("-")[:MOST_SIDES])
    rules = "".join(rule for side in sides if side for rule in _rules(*side.groups()))
    return _ON_NO_SIDE + rules if rules else ""


def _rules(number: str, colours: str, badge: str, emblems: str) -> Iterator[str]:
    yield _rule(f".side{number}", _paint(colours, 0) | {"--badge": f"var(--{badge})"})
    for index, emblem in enumerate(emblems.split(".")[1:]):
        classes = emblem_classes(int(emblem)).split()
        yield _rule(f".{'.'.join(classes)}", _paint(colours, index % _SHADES))


def _paint(colours: str, shade: int) -> dict[str, str]:
    text = "#fff" if shade in _DARK_SHADES[colours] else "#10161f"
    return {"color": f"var(--{colours}-{shade})", "--on-side": text, "--side-strength": "100%"}


def _rule(selector: str, properties: Mapping[str, str]) -> str:
    # With `:root`, it outweighs the rules that give an emblem its usual colour.
    return f":root {selector} {{ {'; '.join(f'{name}: {value}' for name, value in properties.items())} }}\n"
