"""Bonus cards: the pool, buying and playing them (AR-23), and the gamesmaster's own (AR-25)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.auctions import free_cp
from warroom.rulesets.sector_war.rules.cards import USUAL_COPIES, Bonus, what_it_does
from warroom.rulesets.sector_war.rules.fleets import changing, safe_depots, with_ships
from warroom.rulesets.sector_war.rules.state import MOST_LANES, Fleet, Position, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView

MOST_BONUSES = 60


def bonus_called(world: World, name: str) -> Bonus:
    return next(bonus for bonus in world.bonuses if bonus.name == name)


def in_pool(position: Position, bonus: Bonus) -> int:
    if bonus.effect == "allies" and position.settings.minor_factions != "cards":
        return 0
    copies = (USUAL_COPIES if bonus.copies is None else bonus.copies) * len(
        position.world.order or position.world.armadas
    )
    return max(0, copies - position.world.bonuses_out.get(bonus.name, 0))


def why_not_sold(position: Position, player: str, bonus: Bonus) -> str:
    if len(position.world.armadas[player].hand) >= position.settings.hand_size:
        return f"A hand holds at most {count(position.settings.hand_size, 'card')}."
    if not in_pool(position, bonus):
        return f"The pool has no {bonus.name}."
    cp = free_cp(position.world, player)
    return f"{bonus.name} costs {bonus.cp} CP, and you have {cp} to spend." if bonus.cp > cp else ""


def on_sale(position: Position, player: str) -> list[Bonus]:
    return [bonus for bonus in position.world.bonuses if not why_not_sold(position, player, bonus)]


class BuyBonus(Action, frozen=True, tag="buy_bonus"):
    label = "Buy a bonus card"
    card: Annotated[str, one_of("bonuses", "Card")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        def why_not(name: str) -> str:
            known = (why_not_sold(view.game, me, bonus) for bonus in view.game.world.bonuses if bonus.name == name)
            return next(known, f"There is no bonus card {quoted(name)}.")

        bonuses = on_sale(view.game, me := view.me or "")
        labels = {bonus.name: f"{bonus.name}, {bonus.cp} CP" for bonus in bonuses}
        return {"bonuses": Choices(labels, why_not, "AR-23", {bonus.name: what_it_does(bonus) for bonus in bonuses})}

    def apply(self, context: Context[SectorWar]) -> None:
        world, bonus = context.game.world, bonus_called(context.game.world, self.card)
        world.armadas[context.player_id].book("Bonus cards", -bonus.cp)
        world.armadas[context.player_id].hand.append(bonus.name)
        world.bonuses_out[bonus.name] = world.bonuses_out.get(bonus.name, 0) + 1
        context.log(f"{context.player} buys {bonus.name} for {bonus.cp} CP.", "AR-23")


def targets(position: Position, player: str, bonus: Bonus) -> dict[str, str]:
    """What it would do something for, with their names. A card that needs no target has an empty one."""
    world, armada = position.world, position.world.armadas[player]
    damaged = [fleet for fleet in armada.fleets if any(ship.damage for ship in fleet.ships)]

    def named(fleets: list[Fleet]) -> dict[str, str]:
        return {fleet.id: f"{fleet.name} at {world.chart.name(fleet.at)}" for fleet in fleets}

    match bonus.effect:
        case "march":
            return named([fleet for fleet in armada.fleets if fleet.lanes < (bonus.amount or 0)])
        case "repair":
            return named(damaged)
        case "overhaul":
            depots = safe_depots(world, player)
            return named([fleet for fleet in damaged if fleet.at in depots])
        case "allies":
            minors = (name for name, standing in world.factions.items() if standing == "minor")
            return {name: name for name in minors if name not in (armada.faction, *armada.allies)}
        case "escape":
            return {name: name for name in world.dead}
        case "depot":
            mine = (system for system, owner in world.owners.items() if owner == player)
            return {system: world.chart.name(system) for system in mine if system not in world.depots}
    return {"": ""}


def plays(position: Position, player: str) -> Iterator[tuple[str, Bonus, str, str]]:
    """Each way to play a card of the hand: its key, the card, and the target with its name."""
    for name in dict.fromkeys(position.world.armadas[player].hand):
        bonus = bonus_called(position.world, name)
        for target, label in targets(position, player, bonus).items():
            yield f"{name}: {target}" if target else name, bonus, target, label


def repaired(fleet: Fleet, damage: int | None) -> Fleet:
    """Each ship loses that much damage, or all of it."""
    return with_ships(fleet, lambda ship: replace(ship, damage=0 if damage is None else max(0, ship.damage - damage)))


class Play(Action, frozen=True, tag="play"):
    label = "Play a bonus card"
    play: Annotated[str, one_of("plays", "Card")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        found = list(plays(view.game, view.me or ""))
        labels = {key: f"{bonus.name}: {label}" if label else bonus.name for key, bonus, _, label in found}
        hints = {key: what_it_does(bonus) for key, bonus, _, _ in found}
        why_not = "Choose a card of your hand, and something that it can be played on."
        return {"plays": Choices(labels, lambda _: why_not, "AR-23", hints)}

    def apply(self, context: Context[SectorWar]) -> None:
        world, armada = context.game.world, context.game.world.armadas[context.player_id]
        _, bonus, target, label = next(play for play in plays(context.game, context.player_id) if play[0] == self.play)
        armada.hand.remove(bonus.name)
        world.bonuses_out[bonus.name] -= bonus.returns
        amount = bonus.amount or 0
        match bonus.effect:
            case "march":
                armada.fleets = changing(armada.fleets, target, lambda fleet: replace(fleet, lanes=amount))
            case "repair" | "overhaul":
                damage = amount if bonus.effect == "repair" else None
                armada.fleets = changing(armada.fleets, target, lambda fleet: repaired(fleet, damage))
            case "credits":
                armada.credits, armada.income = armada.credits + amount, armada.income + amount
            case "allies":
                armada.allies.append(target)
            case "escape":
                del world.dead[target]
            case "depot":
                world.depots.append(target)
        text = f"{context.player} plays {bonus.name}{f' on {label}' if label else ''}. {what_it_does(bonus)}"
        context.log(text, "AR-25", loud=bonus.effect == "text")


class EditBonuses(Action, frozen=True, tag="edit_bonuses"):
    """The whole list. A card is known by its name, so one that is in a hand keeps it."""

    label = "Edit the bonus cards"
    bonuses: Annotated[tuple[Bonus, ...], about("Bonus cards", rule="AR-25", max_length=MOST_BONUSES)]

    def check(self, view: SectorWarView, subject: str) -> None:
        for row, bonus in enumerate(self.bonuses):
            name = quoted(bonus.name)
            if any(other.name.casefold() == bonus.name.casefold() for other in self.bonuses[:row]):
                raise Refusal(f"{name} is in the list twice.", "AR-25", f"{row} name")
            if bonus.effect in ("march", "repair", "credits") and not bonus.amount:
                raise Refusal(f"{name} needs an amount: lanes, damage or credits.", "AR-25", f"{row} amount")
            if bonus.effect == "march" and not 2 <= (bonus.amount or 0) <= MOST_LANES:
                raise Refusal(f"A march is 2 to {MOST_LANES} lanes, and {name} is not.", "AR-25", f"{row} amount")
            if bonus.effect == "text" and not bonus.text:
                raise Refusal(f"{name} is applied by hand, so it needs a text.", "AR-25", f"{row} text")
        for player, armada in view.game.world.armadas.items():
            if gone := set(armada.hand) - {bonus.name for bonus in self.bonuses}:
                raise Refusal(
                    f"{view.players[player]} holds {min(gone)}. To stop selling it, give it 0 copies.", "AR-25"
                )

    def apply(self, context: Context[SectorWar]) -> None:
        context.game.world.bonuses = self.bonuses
        terms = tuple(Term(f"{each.name}: {what_it_does(each)}", f"{each.cp} CP", "AR-25") for each in self.bonuses)
        context.log("The gamesmaster edited the bonus cards.", "AR-25", Working("Bonus cards", len(terms), terms))
