"""What a seat sees of a Galaxy campaign, and the standings that follow from it.

Each part is built up from what that seat may know. None is a copy with the secrets taken out.
"""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from warroom.engine.actions import Choices
from warroom.engine.standings import Standing, rank
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.text import quoted
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.board import Graph
from warroom.kit.reports import Filing
from warroom.kit.sealed import visible
from warroom.rulesets.galaxy.rules.conflicts import cannot_defend, defending_proxy, is_free
from warroom.rulesets.galaxy.rules.empire import leave_from, planets_of, scores
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.sides import audience, teams
from warroom.rulesets.galaxy.rules.state import (
    Basket,
    Battle,
    Conflict,
    Fleet,
    Galaxy,
    News,
    Orders,
    Planet,
    Score,
    Unit,
)


class Stand(Struct, frozen=True):
    """A fleet's business where it is, for as long as it has any."""

    subject: str
    location: str
    owner: str
    awaits: Literal["rivals", "invaders", "owner", "stand_in"]
    is_halted: bool
    rivals: tuple[str, ...]
    challenger: str
    # Of the fleets at a neutral planet, those that arrived first.
    first: tuple[str, ...]


class Threat(Struct, frozen=True):
    """What an owner, or their proxy, knows of the fleets that may attack a planet."""

    location: str
    owner: str
    fleets: tuple[str, ...]
    state: Literal["threatened", "attacked"]


class Lineup(Struct, frozen=True):
    """A side of a battle: the seats that answer for it, and its fixed army."""

    seats: tuple[str, ...]
    army: tuple[Unit, ...]


class Seen(Struct, frozen=True):
    settings: HouseRules
    chart: Graph
    is_chart_edited: bool
    target: int
    # Those who have a fleet, or had one until they were eliminated.
    roll: tuple[str, ...]
    # Latecomers who have the gamesmaster's consent, and have yet to be placed.
    admitted: tuple[str, ...]
    # Each player who is a rebel or eliminated, which is announced.
    fallen: dict[str, str]
    news: tuple[News, ...]
    marks: tuple[News, ...]
    leader_board: dict[str, Score]
    leader_board_turn: int
    # The rest is the seat's own share of the secrets.
    fleets: dict[str, Fleet]
    planets: dict[str, Planet]
    starts: tuple[str, ...]
    leave_from: tuple[str, ...]
    proxy_for: tuple[str, ...]
    sealed_orders: dict[str, Orders]
    sealed_baskets: dict[str, Basket]
    stands: dict[str, Stand]
    threats: tuple[Threat, ...]
    battles: dict[str, Battle]
    lineups: dict[str, tuple[Lineup, ...]]
    filings: dict[str, Filing[str]]
    free: tuple[str, ...]
    requests: dict[str, News]
    rumours: tuple[News, ...]


GalaxyView = View[Seen]


def view(campaign: Campaign[Galaxy], viewer: Viewer) -> Seen:
    game, me, sees_all = campaign.game, viewer.player or "", viewer.sees_all
    fleets = visible(game.fleets, viewer)
    battles = _battles(campaign, viewer)
    planets = game.planets if sees_all else planets_of(game.planets, me) if me else {}
    referred = [each.attacker for each in game.conflicts.values() if each.is_referred and viewer.is_gamesmaster]
    has_ended = campaign.status == "ended"
    # Whatever was still open at the end has lapsed (CO-5).
    conflicts = [] if has_ended else list(game.conflicts.values())
    needs_stand_in = sees_all and any(conflict.stage == "stand_in" for conflict in conflicts)
    return Seen(
        settings=game.settings,
        chart=game.chart,
        is_chart_edited=game.is_chart_edited,
        target=game.target,
        roll=tuple(game.fleets),
        admitted=tuple(game.latecomers),
        fallen={player: fleet.status for player, fleet in game.fleets.items() if fleet.status != "empire"},
        news=tuple(game.news),
        marks=tuple(game.marks),
        leader_board=scores(game) if has_ended else dict(game.leader_board),
        leader_board_turn=game.turn if has_ended else game.leader_board_turn,
        fleets=fleets,
        planets={location: planets[location] for location in sorted(planets, key=int)},
        starts=game.starts if sees_all or (viewer.is_gamesmaster and game.is_chart_edited) else (),
        leave_from=leave_from(game.fleets, me),
        proxy_for=tuple(player for player, fleet in game.fleets.items() if me and fleet.proxy == me),
        sealed_orders=visible(game.sealed_orders, viewer),
        sealed_baskets=visible(game.sealed_baskets, viewer),
        stands={player: stand for player in (*fleets, *referred) if (stand := _stand(game, conflicts, player))},
        threats=tuple(threat for each in conflicts if (threat := _threat(game, each, viewer))),
        battles=battles,
        lineups={key: _lineups(game, battle) for key, battle in battles.items()},
        filings={key: game.filings[key] for key in battles if key in game.filings},
        free=tuple(player for player in game.fleets if needs_stand_in and is_free(game, player)),
        requests={number: request.news for number, request in game.requests.items() if viewer.is_gamesmaster},
        rumours=tuple(game.rumours) if viewer.is_gamesmaster or sees_all else (),
    )


def _battles(campaign: Campaign[Galaxy], viewer: Viewer) -> dict[str, Battle]:
    """Sorted, as planets are, since the order in which they arose is a secret."""
    if campaign.status == "ended":
        return {}
    game = campaign.game
    seats = {viewer.player}
    if viewer.is_gamesmaster:
        seats.add(GAMESMASTER)
    return {
        key: battle
        for key, battle in sorted(game.battles.items())
        if viewer.sees_all or seats.intersection(audience(game, battle))
    }


def governors(campaign: Campaign[Galaxy], viewer: Viewer) -> dict[str, str]:
    """A governor is known to the player who named them, and to whoever is in that player's battle."""
    game = campaign.game
    met = {team for battle in _battles(campaign, viewer).values() for team in teams(game, battle).values()}
    named = [(player, fleet.proxy) for player, fleet in game.fleets.items() if fleet.proxy]
    return dict(pair for pair in named if viewer.sees_all or viewer.player in pair or pair in met)


def _stand(game: Galaxy, conflicts: list[Conflict], player: str) -> Stand | None:
    for conflict in conflicts:
        awaits: Literal["rivals", "invaders", "owner", "stand_in"]
        if conflict.stage == "rivalry" and player in conflict.rivals:
            awaits = "rivals"
        elif conflict.stage == "pressing" and player in conflict.invaders:
            awaits = "invaders"
        elif conflict.stage in ("defence", "stand_in") and player == conflict.attacker:
            awaits = "owner" if conflict.owner else "stand_in"
        else:
            continue
        rivals = tuple(rival for rival in conflict.rivals if rival != player and awaits == "rivals")
        challenger = next((one for one, other in conflict.challenges[:1] if other == player), "")
        is_halted = player in conflict.halted
        earliest = min((game.fleets[each].arrived for each in (player, *rivals)), default=0)
        first = tuple(each for each in conflict.rivals if rivals and game.fleets[each].arrived == earliest)
        return Stand(conflict.id, conflict.location, conflict.owner, awaits, is_halted, rivals, challenger, first)
    return None


def _threat(game: Galaxy, conflict: Conflict, viewer: Viewer) -> Threat | None:
    owner, is_told = conflict.owner, conflict.is_owner_told
    if not owner or not conflict.invaders or (is_told and conflict.stage != "defence"):
        return None
    # A proxy is shown no more than there is to choose from.
    is_proxy = is_told and viewer.player == defending_proxy(game, owner) and not cannot_defend(game, owner)
    if not (viewer.sees_all or viewer.player == owner or is_proxy):
        return None
    fleets = (conflict.attacker,) if is_told else tuple(conflict.invaders)
    return Threat(conflict.location, owner, fleets, "attacked" if is_told else "threatened")


def _lineups(game: Galaxy, battle: Battle) -> tuple[Lineup, ...]:
    by_side = teams(game, battle)
    return tuple(
        Lineup(by_side[side], game.fleets[side].army if side in battle.fighters else ()) for side in battle.sides
    )


def my_fleet(view: GalaxyView) -> Fleet:
    return view.game.fleets[view.me or ""]


@lru_cache(maxsize=8)
def location_choices(chart: Graph) -> Choices:
    labels = {place.id: str(place) for place in chart.places}
    return Choices(labels, lambda typed: f"There is no location {quoted(typed)}; they run from 1 to {len(labels)}.")


def standings(view: GalaxyView) -> list[Standing]:
    """Most CP, then most planets (GX-31). What the figures come from is secret (GX-26)."""
    board, when = view.game.leader_board, f"After turn {view.game.leader_board_turn}"
    figures = {
        player: (
            Working("CP", score.cp, (Term(when, str(score.cp), "GX-26"),)),
            Working("Planets", score.planets, (Term(when, str(score.planets), "GX-26"),)),
        )
        for player, score in board.items()
    }
    notes = {"rebel": "Rebel", "out": "Eliminated"}
    fallen = {player: notes.get(view.game.fallen.get(player, ""), "") for player in board}
    return rank(figures, fallen, out=[player for player in board if view.game.fallen.get(player) == "out"])
