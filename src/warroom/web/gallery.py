"""Every component on one page, for whoever works on the look."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from warroom.club.members import Join
from warroom.engine.fields import describe
from warroom.engine.log import Line
from warroom.engine.refusal import Refusal
from warroom.engine.sides import BADGES, COLOURS
from warroom.engine.state import Player
from warroom.engine.working import Term, Working
from warroom.kit.board import Graph, Place
from warroom.kit.grid import Grid
from warroom.web.rendering import render

_NAMES = "Ana Ben Cleo Dev Elin Femi Gus Hana Ivo Jun Kit Lena Mo Nia Otto Pia Quin Ravi Sam Tove".split()
_PLAYERS = [Player(f"p{number}", name, emblem=number) for number, name in enumerate(_NAMES)]
_WORKING = Working("Hits", 4, (Term("First squadron", "+3", "CO-1", (6, 4)), Term("Bonus", "+1", "CO-1")))


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    return render(
        "gallery.html",
        players=_PLAYERS,
        badges=BADGES,
        colours=COLOURS,
        working=_WORKING,
        lines=_sample_lines(),
        chart=_sample_chart(),
        boards=(_sample_graph(), Grid("hex", 7, 4), Grid("square", 6, 4)),
        record=describe(Join),
        refusal=Refusal("A refusal is a sentence that says what to change.", "CO-1"),
    )


def _sample_lines() -> list[Line]:
    ana, ben, cleo = _PLAYERS[:3]
    return [
        Line(f"{ana} attacked {ben}.", 1, 0, "CO-1", (_WORKING,)),
        Line("The gamesmaster says: “Club night is on Thursday.”", 1, 0, loud=True),
        Line(f"{cleo}: sealed orders.", 1, 0, "CO-3", private=True),
    ]


def _sample_chart() -> tuple[object, ...]:
    """Gives the arguments of the `ui.chart` macro, for four players who each score more slowly than the last."""
    ranked = tuple(_PLAYERS[:4])
    stored_scores = []
    for turn in range(5):
        scores = {player.id: turn * (4 - place) // 2 for place, player in enumerate(ranked)}
        stored_scores.append((turn, msgspec.json.encode(scores)))
    return tuple(stored_scores), ranked


def _sample_graph() -> Graph:
    places = (Place("1", "", 50, 50), Place("2", "", 170, 80), Place("3", "", 70, 190), Place("4", "", 290, 200))
    routes = (("1", "2"), ("1", "3"), ("2", "4"))
    gates = (("3", "4"),)
    return Graph(340, 250, places, routes, gates)
