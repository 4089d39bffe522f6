"""Every component on one page, for whoever works on the look."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from warroom.club.members import Join
from warroom.engine.fields import describe
from warroom.engine.log import Line
from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.working import Term, Working
from warroom.kit.board import Graph, Place
from warroom.kit.grid import Grid
from warroom.web.rendering import render


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    names = "Ana Ben Cleo Dev Elin Femi Gus Hana Ivo Jun Kit Lena Mo Nia Otto Pia Quin Ravi Sam Tove".split()
    players = [Player(f"p{n}", name, "", n) for n, name in enumerate(names)]
    working = Working("Hits", 4, (Term("First squadron", "+3", "CO-1", (6, 4)), Term("Bonus", "+1", "CO-1")))
    lines = [
        Line(f"{players[0]} attacked {players[1]}.", 1, 0, "CO-1", (working,)),
        Line("The gamesmaster says: “Club night is on Thursday.”", 1, 0, loud=True),
        Line(f"{players[2]}: sealed orders.", 1, 0, "CO-3", private=True),
    ]
    scores = {turn: {player.id: turn * (4 - n) // 2 for n, player in enumerate(players[:4])} for turn in range(5)}
    places = (Place("1", "", 50, 50), Place("2", "", 170, 80), Place("3", "", 70, 190), Place("4", "", 290, 200))
    graph = Graph(340, 250, places, (("1", "2"), ("1", "3"), ("2", "4")), (("3", "4"),))
    return render(
        "gallery.html",
        players=players,
        working=working,
        lines=lines,
        chart=(tuple((turn, msgspec.json.encode(row)) for turn, row in scores.items()), tuple(players[:4])),
        boards=(graph, Grid("hex", 7, 4), Grid("square", 6, 4)),
        record=describe(Join),
        refusal=Refusal("A refusal is a sentence that says what to change.", "CO-1"),
    )
