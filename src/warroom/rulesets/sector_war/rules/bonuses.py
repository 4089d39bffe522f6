"""Bonus cards: the pool, buying and playing them (AR-23), and the gamesmaster's own (AR-25)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices, Worded
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.cards import MOST_HULL, USUAL_COPIES, Bonus
from warroom.rulesets.sector_war.rules.events.armadas import BonusBought, BonusPlayed
from warroom.rulesets.sector_war.rules.events.catalogue import BonusesEdited
from warroom.rulesets.sector_war.rules.events.payments import BonusCashed, BonusPaidFor
from warroom.rulesets.sector_war.rules.events.setup import FleetAt
from warroom.rulesets.sector_war.rules.fleets import fleet_with, located, repaired, safe_depots, with_fleet
from warroom.rulesets.sector_war.rules.funds import CP, CREDITS, LEDGER, can_spend_cp, free_cp
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.state import MOST_LANES, Fleet, Position, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me

MOST_BONUSES = 60


def bonus_called(world: World, name: str) -> Bonus:
    return next(bonus for bonus in world.bonuses if bonus.name == name)


def is_in_use(bonus: Bonus, rules: HouseRules) -> bool:
    """Says whether the house rules give such a card anything to do."""
    return bonus.effect != "allies" or rules.minor_factions == "cards"


def copies_in_pool(position: Position, bonus: Bonus) -> int:
    if not is_in_use(bonus, position.settings):
        return 0
    world = position.world
    players = len(world.order or world.armadas)
    copies_each = USUAL_COPIES if bonus.copies is None else bonus.copies
    return max(0, players * copies_each - world.bonuses_out.get(bonus.name, 0))


def return_to_pool(world: World, names: Iterable[str]) -> None:
    for name in names:
        world.bonuses_out[name] = world.bonuses_out.get(name, 0) - 1


def why_not_sold(position: Position, player: str, bonus: Bonus) -> str:
    """Says why the player cannot buy that card, or gives "" if they can."""
    hand_size = position.settings.hand_size
    if len(position.world.armadas[player].hand) >= hand_size:
        return f"A hand holds at most {count(hand_size, 'card')}."
    if not copies_in_pool(position, bonus):
        return f"The pool has no {bonus.name}."
    if not can_spend_cp(position, player, bonus.cp):
        return f"{bonus.name} costs {bonus.cp} CP, and you have {free_cp(position, player)} to spend."
    return ""


def bonuses_on_sale(position: Position, player: str) -> list[Bonus]:
    return [bonus for bonus in position.world.bonuses if not why_not_sold(position, player, bonus)]


class BuyBonus(Action, frozen=True, tag="buy_bonus"):
    label = "Buy a bonus card"
    card: Annotated[str, one_of("bonuses", "Card")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        def why_not(name: str) -> str:
            for bonus in view.game.world.bonuses:
                if bonus.name == name:
                    return why_not_sold(view.game, me(view), bonus)
            return f"There is no bonus card {quoted(name)}."

        on_sale = bonuses_on_sale(view.game, me(view))
        labels = {bonus.name: f"{bonus.name}, {bonus.cp} CP" for bonus in on_sale}
        hints = {bonus.name: bonus.what_it_does() for bonus in on_sale}
        return {"bonuses": Choices(labels, why_not, "AR-23", hints)}

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        bonus = bonus_called(world, self.card)
        LEDGER.post(context, context.player_id, BonusPaidFor(bonus.name), {CP: -bonus.cp})
        world.armadas[context.player_id].hand.append(bonus.name)
        world.bonuses_out[bonus.name] = world.bonuses_out.get(bonus.name, 0) + 1
        context.emit(BonusBought(context.player, bonus.name, bonus.cp))


class PossiblePlay(NamedTuple):
    """A card of a hand, and one thing that it can be played on."""

    bonus: Bonus
    # The target's id and its name. Both are empty if the card needs none.
    target: str = ""
    target_name: FleetAt | str = ""

    @property
    def key(self) -> str:
        """Its value on a form."""
        return f"{self.bonus.name}: {self.target}" if self.target else self.bonus.name

    def __str__(self) -> str:
        return f"{self.bonus.name}: {self.target_name}" if self.target else self.bonus.name


def possible_plays(position: Position, player: str) -> Iterator[PossiblePlay]:
    for name in dict.fromkeys(position.world.armadas[player].hand):
        yield from _plays_of(position, player, bonus_called(position.world, name))


def _plays_of(position: Position, player: str, bonus: Bonus) -> list[PossiblePlay]:
    """Lists the plays of one card that would do something."""
    world = position.world
    armada = world.armadas[player]
    damaged = [fleet for fleet in armada.fleets if any(ship.damage for ship in fleet.ships)]

    def on_fleets(fleets: Iterable[Fleet]) -> list[PossiblePlay]:
        return [PossiblePlay(bonus, fleet.id, located(world, fleet)) for fleet in fleets]

    def on_names(names: Iterable[str]) -> list[PossiblePlay]:
        return [PossiblePlay(bonus, name, name) for name in names]

    match bonus.effect:
        case "march":
            return on_fleets(fleet for fleet in armada.fleets if fleet.lanes < (bonus.amount or 0))
        case "repair":
            return on_fleets(damaged)
        case "overhaul":
            depots = safe_depots(position, player)
            return on_fleets(fleet for fleet in damaged if fleet.at in depots)
        case "allies":
            minors = (name for name, status in world.factions.items() if status == "minor")
            return on_names(name for name in minors if name not in (armada.faction, *armada.allies))
        case "escape":
            return on_names(world.dead)
        case "depot":
            sites = (system for system, owner in world.owners.items() if owner == player and system not in world.depots)
            return [PossiblePlay(bonus, system, world.chart.name(system)) for system in sites]
        case "credits" | "text":
            return [PossiblePlay(bonus)]


class PlayBonus(Action, frozen=True, tag="play"):
    label = "Play a bonus card"
    play: Annotated[str, one_of("plays", "Card")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        plays = {play.key: play for play in possible_plays(view.game, me(view))}
        hints = {key: play.bonus.what_it_does() for key, play in plays.items()}
        why_not = "Choose a card of your hand, and something that it can be played on."
        return {"plays": Choices(Worded(plays), lambda _: why_not, "AR-23", hints)}

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        play = next(play for play in possible_plays(context.game, context.player_id) if play.key == self.play)
        world.armadas[context.player_id].hand.remove(play.bonus.name)
        if play.bonus.returns:
            return_to_pool(world, [play.bonus.name])
        _take_effect(context, play.bonus, play.target)
        context.emit(BonusPlayed(context.player, play.bonus, play.target_name))


def _take_effect(context: Context[SectorWar], bonus: Bonus, target: str) -> None:
    world = context.game.world
    armada = world.armadas[context.player_id]
    amount = bonus.amount or 0
    match bonus.effect:
        case "march":
            armada.fleets = with_fleet(armada.fleets, replace(fleet_with(armada.fleets, target), lanes=amount))
        case "repair":
            armada.fleets = with_fleet(armada.fleets, repaired(fleet_with(armada.fleets, target), amount))
        case "overhaul":
            armada.fleets = with_fleet(armada.fleets, repaired(fleet_with(armada.fleets, target), MOST_HULL))
        case "credits":
            LEDGER.post(context, context.player_id, BonusCashed(bonus.name), {CREDITS: amount})
        case "allies":
            armada.allies.append(target)
        case "escape":
            del world.dead[target]
        case "depot":
            world.depots.append(target)


class EditBonuses(Action, frozen=True, tag="edit_bonuses"):
    """The whole list. A card is known by its name, so one that is in a hand keeps it."""

    label = "Edit the bonus cards"
    bonuses: Annotated[tuple[Bonus, ...], about("Bonus cards", rule="AR-25", max_length=MOST_BONUSES)]

    def check(self, view: SectorWarView, subject: str) -> None:
        for row, bonus in enumerate(self.bonuses):
            if any(other.name.casefold() == bonus.name.casefold() for other in self.bonuses[:row]):
                raise Refusal(f"{quoted(bonus.name)} is in the list twice.", "AR-25", f"{row} name")
            _check_bonus(bonus, row)
        names = {bonus.name for bonus in self.bonuses}
        for player, armada in view.game.world.armadas.items():
            if dropped := set(armada.hand) - names:
                holds = f"{view.players[player]} holds {min(dropped)}"
                raise Refusal(f"{holds}. To stop selling it, give it 0 copies.", "AR-25")

    def apply(self, context: Context[SectorWar]) -> None:
        context.game.world.bonuses = self.bonuses
        terms = tuple(Term(f"{card.name}: {card.what_it_does()}", f"{card.cp} CP", "AR-25") for card in self.bonuses)
        context.emit(BonusesEdited(), Working("Bonus cards", len(terms), terms))


def _check_bonus(bonus: Bonus, row: int) -> None:
    name = quoted(bonus.name)
    if bonus.effect in ("march", "repair", "credits") and not bonus.amount:
        raise Refusal(f"{name} needs an amount: lanes, damage or credits.", "AR-25", f"{row} amount")
    if bonus.effect == "march" and not 2 <= (bonus.amount or 0) <= MOST_LANES:
        raise Refusal(f"A march is 2 to {MOST_LANES} lanes, and {name} is not.", "AR-25", f"{row} amount")
    if bonus.effect == "text" and not bonus.text:
        raise Refusal(f"{name} is applied by hand, so it needs a text.", "AR-25", f"{row} text")
