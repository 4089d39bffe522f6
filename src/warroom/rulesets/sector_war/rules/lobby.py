"""Before the start: choosing a faction, building an armada, and saying that it is ready (AR-2, AR-3)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import Field, one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import listed, quoted
from warroom.kit.lobby import Force, Lobby, Start, forget, keep_starts_equal
from warroom.rulesets.sector_war.rules.bonuses import return_to_pool
from warroom.rulesets.sector_war.rules.cards import is_for_hire
from warroom.rulesets.sector_war.rules.catalogue import playable_factions
from warroom.rulesets.sector_war.rules.choices import withholding
from warroom.rulesets.sector_war.rules.conquest import release_systems
from warroom.rulesets.sector_war.rules.events.payments import StartingFundsGiven
from warroom.rulesets.sector_war.rules.events.setup import FactionChosen, StartedUnready
from warroom.rulesets.sector_war.rules.fleet_import import ImportFleet
from warroom.rulesets.sector_war.rules.fleets import cards_of, everything_in, points_of
from warroom.rulesets.sector_war.rules.funds import CP, CREDITS, LEDGER
from warroom.rulesets.sector_war.rules.purchases import PURCHASE_ACTIONS
from warroom.rulesets.sector_war.rules.state import Armada, Position, SectorWar, World
from warroom.rulesets.sector_war.rules.transfers import TRANSFER_ACTIONS
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada


class Enlist(Action, frozen=True, tag="enlist"):
    label = "Choose your faction"
    faction: Annotated[str, one_of("factions", "Faction")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        is_bound = _is_bound_to_faction(view.game, me(view))
        factions = [my_armada(view).faction] if is_bound else playable_factions(view.game)
        hints = {name: f"A {view.game.world.factions[name]} faction" for name in factions}

        def why_not(name: str) -> str:
            if is_bound:
                return "Remove your own faction's cards from your armada before you change faction."
            return f"{quoted(name)} is not played in this campaign; try {listed(factions, 'or')}."

        return {"factions": Choices({name: name for name in factions}, why_not, "AR-4", hints)}

    def apply(self, context: Context[SectorWar]) -> None:
        _enlist(context, context.player_id, self.faction)


def _is_bound_to_faction(position: Position, player: str) -> bool:
    """Says whether the player has bought a card that not everyone may."""
    world = position.world
    if player not in world.armadas:
        return False
    factions = {card.faction for card in cards_of(world, everything_in(world.armadas[player].fleets))}
    return not all(is_for_hire(world.factions.get(faction), position.settings) for faction in factions)


def _enlist(context: Context[SectorWar], player: str, faction: str) -> None:
    world = context.game.world
    rules = context.game.settings
    if player not in world.armadas:
        world.armadas[player] = Armada(faction="")
        LEDGER.post(context, player, StartingFundsGiven(), {CREDITS: rules.credits, CP: rules.starting_cp})
    armada = world.armadas[player]
    # A faction name that the player typed on joining is kept, unless it was only their earlier choice.
    if context.players[player].faction in ("", armada.faction):
        context.players[player] = replace(context.players[player], faction=faction)
    armada.faction = faction
    context.emit(FactionChosen(context.players[player], faction))


class Muster(Action, frozen=True, tag="muster"):
    """You can go on changing it until the campaign starts."""

    label = "My armada is ready"

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        points = _armada_points(world, context.player_id)
        fleets = len(world.armadas[context.player_id].fleets)
        LOBBY.enter(context, points, Force(units=fleets, unit="fleet", points=points))


def _armada_points(world: World, player: str) -> int:
    return points_of(world, everything_in(world.armadas[player].fleets))


def starters(world: World) -> list[str]:
    """Lists those who would begin the campaign: everyone with a ship, whether or not they have said so (CO-2)."""
    return [player for player, armada in world.armadas.items() if armada.fleets]


def _warning_before_start(campaign: Campaign[SectorWar]) -> str:
    playing = starters(campaign.game.world)
    sentences = ["Start now? The map is then fixed, and the join link closes."]
    if unready := [campaign.players[player].name for player in playing if player not in campaign.game.fleets]:
        sentences.append(f"Not marked ready, but taking part with what they have bought: {listed(unready)}.")
    if left_out := [campaign.players[player].name for player in campaign.present if player not in playing]:
        sentences.append(f"Left out with no ship, but free to join late: {listed(left_out)}.")
    return " ".join(sentences)


_FITTING_OUT: tuple[type[Action], ...] = (*PURCHASE_ACTIONS, ImportFleet, *TRANSFER_ACTIONS, Enlist)


class ArmadaLobby(Lobby[SectorWar, int]):
    """A lobby in which an armada is built card by card, and takes part as soon as it has a ship."""

    @property
    def actions(self) -> tuple[type[Action], ...]:
        return (*super().actions, *_FITTING_OUT)

    def entering_task(self, campaign: Campaign[SectorWar], player: str) -> Task:
        game = campaign.game
        task = super().entering_task(campaign, player)
        if player not in game.world.armadas:
            return replace(task, offers=(Enlist,))
        if not game.world.armadas[player].fleets:
            return withholding(replace(task, offers=_FITTING_OUT), Muster, "An armada needs a ship.", "AR-3")
        if player in game.fleets or player in game.applicants:
            return replace(task, offers=_FITTING_OUT)
        if_silent = "If the campaign starts now, they begin with what they have bought." if task.waits else ""
        return replace(task, offers=(Muster, *_FITTING_OUT), if_silent=if_silent)

    def can_start(self, game: SectorWar) -> bool:
        players = starters(game.world)
        return game.sides.have_foes(players) and game.world.chart.has_homes_for(len(players))

    def starting_task(self, campaign: Campaign[SectorWar]) -> Task | None:
        task = super().starting_task(campaign)
        if task is None:
            return None
        return replace(task, warnings=(Caution(Start, _warning_before_start(campaign)),))

    def before_start(self, context: Context[SectorWar]) -> None:
        game = context.game
        for player in starters(game.world):
            if player not in game.fleets:
                game.fleets[player] = _armada_points(game.world, player)
                context.emit(StartedUnready(context.players[player]))

    def prepare(self, context: Context[SectorWar]) -> None:
        _enlist_by_typed_factions(context)
        _forget_empty_armadas(context.game)

    def advance(self, context: Context[SectorWar]) -> None:
        _forget_empty_armadas(context.game)

    def before_new_rules(self, game: SectorWar, changing: Sequence[Field]) -> None:
        # Credits are handed out with the choice of a faction, before any armada is ready.
        if game.world.armadas:
            keep_starts_equal(changing, self.starting_rules)

    def contenders(self, campaign: Campaign[SectorWar]) -> list[str]:
        return [player for player in campaign.game.fleets if player not in campaign.game.world.out]

    def withdraw(self, context: Context[SectorWar], player: str) -> None:
        super().withdraw(context, player)
        world = context.game.world
        if player in world.armadas:
            return_to_pool(world, world.armadas[player].hand)
        release_systems(world, player)
        forget(player, world.armadas, world.order, world.out, world.opponents, world.rests)


def _enlist_by_typed_factions(context: Context[SectorWar]) -> None:
    """Takes a faction that a player typed on joining as their choice."""
    factions = {name.casefold(): name for name in playable_factions(context.game)}
    for player in context.campaign.present:
        typed = context.players[player].faction.casefold()
        if player not in context.game.world.armadas and typed in factions:
            _enlist(context, player, factions[typed])


def _forget_empty_armadas(game: SectorWar) -> None:
    """Counts someone who has taken back every ship as not ready after all."""
    for player, armada in game.world.armadas.items():
        if not armada.fleets and player not in game.world.order:
            forget(player, game.fleets, game.applicants)


LOBBY = ArmadaLobby(
    entering=Muster,
    rule="AR-3",
    starting_rules=("credits", "starting_cp", "minor_factions", "other_eras"),
)
