"""What a seat sees of a Galaxy campaign, and the standings that follow from it.

Each field is built up from what that seat may know. None is a copy with the secrets taken out.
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
from warroom.kit.filings import Filing
from warroom.kit.ledger import Account
from warroom.kit.sealed_choices import visible
from warroom.rulesets.galaxy.rules.availability import (
    allies_among,
    answering_challenge,
    cannot_defend,
    defending_governor,
    first_to_arrive,
    is_free,
)
from warroom.rulesets.galaxy.rules.empire import LEDGER, leave_from, planets_of, scores
from warroom.rulesets.galaxy.rules.events.battles import BattleResult
from warroom.rulesets.galaxy.rules.public_map import PublicMap, public_map
from warroom.rulesets.galaxy.rules.settings import HouseRules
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
    place_name,
)

Awaited = Literal["rivals", "invaders", "owner", "opponent", "stand_in"]
FALLEN_TITLES = {"rebel": "Rebel", "out": "Eliminated"}


class Encounter(Struct, frozen=True, kw_only=True):
    """What a player knows of the conflict that their fleet is in, until it comes to a battle."""

    # The conflict's id.
    subject: str
    location: str
    owner: str
    awaits: Awaited
    is_halted: bool
    # The foes' fleets at a neutral planet, while they may still challenge, and whoever has challenged this one.
    rivals: tuple[str, ...]
    challenger: str
    # Those of all the fleets there that arrived first, if there are rivals.
    first_arrivals: tuple[str, ...]
    # The allies whose fleets are in it too.
    allies: tuple[str, ...] = ()


class Threat(Struct, frozen=True):
    """What an owner, their allies or their governor know of the fleets that may attack a planet."""

    location: str
    owner: str
    fleets: tuple[str, ...]
    state: Literal["threatened", "attacked"]


class Lineup(Struct, frozen=True):
    """A player in a battle: the seats that answer for them, with their own first, and their fixed army."""

    seats: tuple[str, ...]
    army: tuple[Unit, ...]

    @property
    def player(self) -> str:
        return self.seats[0]


class VisibleGalaxy(Struct, frozen=True, kw_only=True):
    settings: HouseRules
    chart: Graph
    is_chart_edited: bool
    target: int
    # The players who have a fleet, or had one until they were eliminated.
    participants: tuple[str, ...]
    # Latecomers who have the gamesmaster's consent, and have yet to be placed.
    admitted: tuple[str, ...]
    # The status of each player who is a rebel or eliminated, which is announced.
    fallen: dict[str, str]
    news: tuple[News, ...]
    marks: tuple[News, ...]
    leader_board: dict[str, Score]
    leader_board_turn: int
    public_map: PublicMap | None

    # The rest is the seat's own share of the secrets, with its allies'.
    fleets: dict[str, Fleet]
    accounts: dict[str, Account]
    planets: dict[str, Planet]
    starts: tuple[str, ...]
    leave_from: tuple[str, ...]
    proxy_for: tuple[str, ...]
    sealed_orders: dict[str, Orders]
    sealed_baskets: dict[str, Basket]
    # By player.
    encounters: dict[str, Encounter]
    threats: tuple[Threat, ...]
    # By player, the location whose invasion hangs on their skirmish.
    stakes: dict[str, str]
    # These three are by battle.
    battles: dict[str, Battle]
    lineups: dict[str, tuple[Lineup, ...]]
    filings: dict[str, Filing[str, BattleResult]]
    # Those who could play some natives, while any need a player.
    free_players: tuple[str, ...]
    requests: dict[str, News]
    rumours: tuple[News, ...]
    false_marks: tuple[News, ...]

    def place_name(self, location: str) -> str:
        return place_name(self.chart, location)


GalaxyView = View[VisibleGalaxy]


def build_view(campaign: Campaign[Galaxy], viewer: Viewer) -> VisibleGalaxy:
    game = campaign.game
    me = viewer.player or ""
    has_ended = campaign.status == "ended"
    # Whatever was still open at the end has lapsed (CO-5).
    conflicts = [] if has_ended else list(game.conflicts.values())
    battles = _visible_battles(campaign, viewer)
    sees_starts = viewer.sees_all or (viewer.is_gamesmaster and game.is_chart_edited)
    return VisibleGalaxy(
        settings=game.settings,
        chart=game.chart,
        is_chart_edited=game.is_chart_edited,
        target=game.target,
        participants=tuple(game.fleets),
        admitted=tuple(game.latecomers),
        fallen={player: fleet.status for player, fleet in game.fleets.items() if fleet.status != "empire"},
        news=tuple(game.news),
        marks=tuple(game.marks),
        leader_board=scores(game) if has_ended else dict(game.leader_board),
        leader_board_turn=game.turn if has_ended else game.leader_board_turn,
        public_map=public_map(game),
        fleets=visible(game.fleets, viewer),
        accounts=LEDGER.visible_accounts(campaign, viewer),
        planets=_visible_planets(game, viewer),
        starts=game.starts if sees_starts else (),
        leave_from=leave_from(game.fleets, me),
        proxy_for=tuple(player for player, fleet in game.fleets.items() if me and fleet.proxy == me),
        sealed_orders=visible(game.sealed_orders, viewer),
        sealed_baskets=visible(game.sealed_baskets, viewer),
        encounters=_visible_encounters(game, conflicts, viewer),
        threats=tuple(threat for conflict in conflicts if (threat := _visible_threat(game, conflict, viewer))),
        stakes=visible({each.attacker: each.location for each in conflicts if each.is_staked}, viewer),
        battles=battles,
        lineups={battle.id: _lineups(game, battle) for battle in battles.values()},
        filings={battle_id: game.filings[battle_id] for battle_id in battles if battle_id in game.filings},
        free_players=_free_players(game, conflicts) if viewer.sees_all else (),
        requests={number: request.news for number, request in game.requests.items() if viewer.is_gamesmaster},
        rumours=tuple(game.rumours) if viewer.is_gamesmaster or viewer.sees_all else (),
        false_marks=tuple(game.false_marks) if viewer.sees_all else (),
    )


def _visible_planets(game: Galaxy, viewer: Viewer) -> dict[str, Planet]:
    known = [location for location, planet in game.planets.items() if viewer.knows_secrets_of(planet.owner)]
    # They are sorted, since the order in which they were first visited is a secret.
    return {location: game.planets[location] for location in sorted(known, key=int)}


def _visible_battles(campaign: Campaign[Galaxy], viewer: Viewer) -> dict[str, Battle]:
    if campaign.status == "ended":
        return {}
    game = campaign.game
    seats = set(viewer.confidants)
    if viewer.is_gamesmaster:
        seats.add(GAMESMASTER)
    # They are sorted, since the order in which they arose is a secret.
    return {
        battle_id: battle
        for battle_id, battle in sorted(game.battles.items())
        if viewer.sees_all or seats.intersection(game.audience(battle))
    }


def visible_governors(campaign: Campaign[Galaxy], viewer: Viewer) -> dict[str, str]:
    """Gives governors by player. One is known to the player who named them, and to all in that player's battle."""
    game = campaign.game
    battles = _visible_battles(campaign, viewer).values()
    pairs_met = {seats for battle in battles for seats in game.seats_by_player(battle).values()}
    governors = {}
    for player, fleet in game.fleets.items():
        pair = (player, fleet.proxy)
        if fleet.proxy and (any(map(viewer.knows_secrets_of, pair)) or pair in pairs_met):
            governors[player] = fleet.proxy
    return governors


def _visible_encounters(game: Galaxy, conflicts: list[Conflict], viewer: Viewer) -> dict[str, Encounter]:
    players = list(visible(game.fleets, viewer))
    if viewer.is_gamesmaster:
        players += [conflict.attacker for conflict in conflicts if conflict.is_referred]
    encounters = {}
    for player in players:
        for conflict in conflicts:
            if awaited := _awaited_by(player, conflict):
                encounters[player] = _encounter(game, conflict, player, awaited)
                break
    return encounters


def _awaited_by(player: str, conflict: Conflict) -> Awaited | None:
    if conflict.stage == "rivalry" and player in conflict.rivals:
        return "rivals"
    if conflict.stage == "pressing" and player in conflict.invaders:
        return "invaders"
    if conflict.stage in ("defence", "stand_in") and player in conflict.players:
        return "owner" if conflict.owner else "stand_in"
    if conflict.stage == "pairing" and player == conflict.attacker:
        return "opponent"
    return None


def _encounter(game: Galaxy, conflict: Conflict, player: str, awaited: Awaited) -> Encounter:
    rivals = tuple(each for each in conflict.rivals if game.sides.are_foes(player, each)) if awaited == "rivals" else ()
    challenger = conflict.challenges[0][0] if player in answering_challenge(game, conflict) else ""
    present = {"rivals": conflict.rivals, "invaders": list(conflict.invaders)}.get(awaited, list(conflict.players))
    return Encounter(
        subject=conflict.id,
        location=conflict.location,
        owner=conflict.owner,
        awaits=awaited,
        is_halted=player in conflict.halted,
        rivals=rivals,
        challenger=challenger,
        first_arrivals=tuple(first_to_arrive(game, conflict.rivals)) if rivals else (),
        allies=tuple(allies_among(game, player, present)),
    )


def _visible_threat(game: Galaxy, conflict: Conflict, viewer: Viewer) -> Threat | None:
    owner = conflict.owner
    if not owner or not conflict.invaders:
        return None
    is_own = viewer.knows_secrets_of(owner)
    if not conflict.is_owner_told:
        return Threat(conflict.location, owner, tuple(conflict.invaders), "threatened") if is_own else None
    if conflict.stage != "defence":
        return None
    # A governor is shown no more than there is to choose from.
    is_choosing = viewer.player == defending_governor(game, owner) and not cannot_defend(game, owner)
    return Threat(conflict.location, owner, conflict.players, "attacked") if is_own or is_choosing else None


def _lineups(game: Galaxy, battle: Battle) -> tuple[Lineup, ...]:
    lineups = []
    for player, seats in game.seats_by_player(battle).items():
        army = game.fleets[player].army if player in battle.fighters else ()
        lineups.append(Lineup(seats, army))
    return tuple(lineups)


def _free_players(game: Galaxy, conflicts: list[Conflict]) -> tuple[str, ...]:
    if all(conflict.stage != "stand_in" for conflict in conflicts):
        return ()
    return tuple(player for player in game.fleets if is_free(game, player))


def my_fleet(view: GalaxyView) -> Fleet:
    return view.game.fleets[view.me or ""]


def my_planets(view: GalaxyView) -> dict[str, Planet]:
    return planets_of(view.game.planets, view.me or "")


def my_account(view: GalaxyView) -> Account:
    return view.game.accounts[view.me or ""]


@lru_cache(maxsize=8)
def location_choices(chart: Graph) -> Choices:
    labels = {place.id: str(place) for place in chart.places}
    return Choices(labels, lambda typed: f"There is no location {quoted(typed)}; they run from 1 to {len(labels)}.")


def standings(view: GalaxyView) -> list[Standing]:
    """Ranks the leader board by CP and then by planets (GX-31). What the figures come from is secret (GX-26)."""
    game = view.game

    def figure(title: str, total: int) -> Working:
        return Working(title, total, (Term(f"After turn {game.leader_board_turn}", str(total), "GX-26"),))

    board = game.leader_board
    figures = {player: (figure("CP", score.cp), figure("Planets", score.planets)) for player, score in board.items()}
    notes = {player: FALLEN_TITLES.get(game.fallen.get(player, ""), "") for player in board}
    eliminated = [player for player, status in game.fallen.items() if status == "out"]
    return rank(figures, notes, out=eliminated)
