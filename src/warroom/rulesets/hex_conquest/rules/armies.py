"""Entering an army (HX-2), and who may start or join late with one (CO-2, CO-4)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, Withheld
from warroom.engine.text import count, quoted
from warroom.kit.lobby import Admit, Force, Lobby, TurnAway, end_if_alone
from warroom.rulesets.hex_conquest.rules.forces import players_with_units
from warroom.rulesets.hex_conquest.rules.homes import vacant_sites
from warroom.rulesets.hex_conquest.rules.map_checks import is_faulty
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Position
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, NewUnit, Pool
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

NO_ROOM = "No sector is free for another home, so nobody can be let in until one is."


class EnterArmy(Action, frozen=True, tag="enter_army"):
    label = "Enter your army"
    models: Annotated[tuple[NewUnit, ...], about("Units", rule="HX-2", min_length=1, max_length=MOST_UNITS)]

    def check(self, view: HexConquestView, subject: str) -> None:
        rules = view.game.settings
        for row, unit in enumerate(self.models):
            if unit.points > rules.capacity:
                text = f"A unit is at most {count(rules.capacity, 'point')}; {quoted(unit.name)} is {unit.points:,}."
                raise Refusal(text, "HX-2", f"{row} points")
        points = Pool(self.models).points
        if points > rules.pool_points:
            raise Refusal(f"A pool is at most {count(rules.pool_points, 'point')}; this one is {points:,}.", "HX-2")

    def apply(self, context: Context[HexConquest]) -> None:
        pool = Pool(self.models)
        LOBBY.enter(context, pool, Force(units=len(self.models), unit="unit", points=pool.points))


class HexLobby(Lobby[HexConquest, Pool]):
    """Nobody starts or joins unless the map has a home for them."""

    def starting_task(self, campaign: Campaign[HexConquest]) -> Task | None:
        game = campaign.game
        # New house rules can spoil a map that was sound when it was drawn.
        if len(game.ground.home_sites) < len(game.fleets) or is_faulty(game.ground):
            return None
        return super().starting_task(campaign)

    def admitting_task(self, campaign: Campaign[HexConquest], player: str) -> Task:
        task = super().admitting_task(campaign, player)
        if has_room_for_a_latecomer(campaign.game, campaign.game.fleets):
            return task
        return replace(task, offers=(TurnAway,), withheld=(Withheld(Admit, NO_ROOM, "HX-4"),))

    def contenders(self, campaign: Campaign[HexConquest]) -> list[str]:
        """Lists those with any unit left, or an army that has yet to take the field (HX-24)."""
        in_the_field = players_with_units(campaign.game.world)
        return [player for player, pool in campaign.game.fleets.items() if player in in_the_field or pool.models]

    def after_withdrawal(self, context: Context[HexConquest], player: str) -> None:
        # If the others who stay have no units, the reinforcement phase ends the campaign under HX-24 instead.
        end_if_alone(context, context.game.fleets)


LOBBY = HexLobby(EnterArmy, "HX-2", starting_rules=("pool_points", "lot_points", "capacity"))


def has_room_for_a_latecomer(position: Position, admitted: Iterable[str]) -> bool:
    homeless = [player for player in admitted if player not in position.world.homes]
    return len(vacant_sites(position)) > len(homeless)
