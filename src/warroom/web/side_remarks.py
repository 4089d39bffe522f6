"""What the gamesmaster is told of the sides before starting (CO-7)."""

from collections.abc import Iterator
from typing import Any

from warroom.engine.text import listed
from warroom.engine.view import View


def remarks_on_sides(view: View[Any]) -> Iterator[str]:
    if not view.sides or view.status != "setup" or not view.present:
        return
    groups = view.present_by_side()
    unplaced = [player for side, players in groups if side is None for player in players]
    empty = [side for side, players in groups if not players]
    sizes = [len(players) for side, players in groups if side and players]
    ready = view.contenders
    if len(ready) > 1 and not view.sides.have_foes(ready):
        side = view.sides.of(ready[0])
        yield f"Everyone who is ready is on one side, so {side} has no foe. Move somebody, or wait for another side."
    elif unplaced:
        yield f"No side yet: {listed(unplaced)}. At the start, each joins whichever side is the smallest."
    elif empty and len(sizes) > 1:
        yield f"Nobody fights for {listed(empty, 'or')}. A side that is empty at the start is dropped."
    if not unplaced and len(set(sizes)) > 1:
        yield f"The sides are {' v '.join(map(str, sizes))}, so each is ranked by its players' mean."
