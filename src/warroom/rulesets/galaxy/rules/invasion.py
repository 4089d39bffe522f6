"""Pressing on or not, which fleet attacks, and which attack an owner meets (GX-6, GX-8, GX-10, GX-11)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import listed
from warroom.rulesets.galaxy.rules import battle_setup, natives
from warroom.rulesets.galaxy.rules.conflicts import (
    cannot_defend,
    defending_proxy,
    governor_against_invaders,
    is_undecided,
    secret_task,
    threats_to,
)
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.movement import if_backing_off
from warroom.rulesets.galaxy.rules.planets import holds_on
from warroom.rulesets.galaxy.rules.rolls import roll_off
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


class PressOn(Action, frozen=True, tag="press_on"):
    label = "Attack"
    warning = "Attack? You cannot take it back."

    def apply(self, context: Context[Galaxy]) -> None:
        _decide(context, presses=True)


class Withdraw(Action, frozen=True, tag="withdraw"):
    label = "Do not attack"
    warning = "Make no attack this turn? You cannot take it back."

    def apply(self, context: Context[Galaxy]) -> None:
        _decide(context, presses=False)


def _decide(context: Context[Galaxy], *, presses: bool) -> None:
    conflict = context.game.conflicts[context.subject]
    conflict.pressing[context.player_id] = presses
    if not presses and context.player_id in conflict.halted:
        conflict.backing_off.append(context.player_id)
    verb = "presses on against" if presses else "does not attack"
    silent = ", who was silent," if context.by_default else ""
    brief(
        context,
        [context.player_id],
        f"{context.player}{silent} {verb} {context.game.chart.by_id[conflict.location]}.",
        "GX-11",
    )


class Defend(Action, frozen=True, tag="defend"):
    """Meets one attack on the table. Any other attacked planet defends itself."""

    label = "Defend a planet"
    location: Annotated[str, one_of("attacked", "Which planet")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        attacked = [each for each in view.game.threats if each.owner == subject and each.state == "attacked"]
        labels = {each.location: str(view.game.chart.by_id[each.location]) for each in attacked}
        hints = {each.location: f"Against {view.names(each.fleets)}" for each in attacked}
        return {"attacked": Choices(labels, lambda _: "That planet is not under attack.", "GX-11", hints)}

    def apply(self, context: Context[Galaxy]) -> None:
        conflict = next(each for each in threats_to(context.game, context.subject) if each.location == self.location)
        conflict.opponent = context.subject
        text = f"{context.players[context.subject]} will defend {context.game.chart.by_id[self.location]}."
        context.log(text, "GX-11", to=(context.subject, context.player_id))


class DefendNothing(Action, frozen=True, tag="defend_nothing"):
    label = "Defend nothing"
    warning = "Defend nothing this turn? Each attacked planet is left to defend itself, and may fall."

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.not_defending.append(context.subject)
        silent = " was silent, and" if context.by_default else ""
        brief(
            context,
            [context.subject, context.player_id],
            f"{context.players[context.subject]}{silent} defends nothing this turn.",
            "GX-11",
        )


def choose_attacker(context: Context[Galaxy], conflict: Conflict) -> None:
    game, place = context.game, context.game.chart.by_id[conflict.location]
    # Asking would be idle here, and nobody else can notice that it was not done.
    if not conflict.owner and not conflict.rivals:
        [(player, has_orders)] = conflict.invaders.items()
        if has_orders and not threats_to(game, player):
            conflict.pressing[player] = True
    if len(conflict.pressing) < len(conflict.invaders):
        return
    pressing = [player for player in conflict.invaders if conflict.pressing[player]]
    if not pressing:
        conflict.stage = "done"
        return
    earliest = min(game.fleets[player].arrived for player in pressing)
    first = [player for player in pressing if game.fleets[player].arrived == earliest]
    conflict.attacker, workings = roll_off(context, first, f"first at {conflict.id}", "GX-10")
    if len(pressing) > 1:
        how = "won the roll-off" if workings else "arrived first"
        text = (
            f"{context.players[conflict.attacker]} {how}, and attacks {place}. The others wait, or pass on next move."
        )
        brief(context, pressing, text, "GX-10", *workings)
    if conflict.owner:
        conflict.stage = "defence"
    else:
        natives.react(context, conflict)


def meet_attack(context: Context[Galaxy], conflict: Conflict) -> None:
    """For a player's planet, once its invaders have decided."""
    game, owner, place = context.game, conflict.owner, context.game.chart.by_id[conflict.location]
    if is_undecided(game, owner):
        return
    if not conflict.is_owner_told:
        conflict.is_owner_told = True
        who = context.players[conflict.attacker] if conflict.attacker else "Nobody"
        brief(context, [owner], f"{who} attacks {context.players[owner]} at {place}.", "GX-11")
    if conflict.stage == "defence" and conflict.opponent:
        battle_setup.arrange(context, conflict, "defence")
    elif conflict.stage == "defence" and cannot_defend(game, owner):
        conflict.stage, conflict.fate = "done", "undefended"
        text = (
            f"{place} is left to defend itself against {context.players[conflict.attacker]}. It rolls with the results."
        )
        brief(context, [conflict.attacker, owner], text, "GX-18")


def pressing_tasks(game: Galaxy, conflict: Conflict) -> Iterator[Task]:
    for player, has_orders in conflict.invaders.items():
        if player in conflict.pressing:
            continue
        if_attacking = "The fleet attacks."
        warnings = []
        if threatened := listed((game.chart.by_id[each.location] for each in threats_to(game, player)), "or"):
            # Another fleet may get in first, which leaves this player free to defend (GX-10).
            cost = f"Unless another fleet gets in first, you cannot then defend {threatened}."
            if_attacking += f" {cost}"
            warnings.append(Caution(PressOn, f"{PressOn.warning} {cost}"))
        if_not_attacking = "The fleet keeps the peace."
        if player in conflict.halted:
            if_not_attacking = if_backing_off(game, player)
            warnings.append(Caution(Withdraw, f"{Withdraw.warning} {if_not_attacking}"))
        yield secret_task(
            f"press-{conflict.id}-{player}",
            f"An attack on {game.chart.by_id[conflict.location]}",
            (player,),
            PressOn() if has_orders else Withdraw(),
            offers=(PressOn, Withdraw),
            warnings=tuple(warnings),
            if_silent=if_attacking if has_orders else if_not_attacking,
            subject=conflict.id,
        )


def defence_tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    """An owner may answer as soon as they like, and is awaited once all who threaten them have decided."""
    game = campaign.game
    for owner in dict.fromkeys(conflict.owner for conflict in game.conflicts.values() if conflict.owner):
        threats = [each for each in threats_to(game, owner) if each.stage in ("pressing", "defence")]
        if not threats or is_undecided(game, owner) or cannot_defend(game, owner):
            continue
        attacks = [each for each in threats if each.stage == "defence"]
        governor = governor_against_invaders(game, owner)
        if_undefended = " ".join(_if_undefended(game, each.location) for each in threats)
        yield secret_task(
            f"defend-{game.turn}-{owner}",
            "Planets under attack",
            (owner,),
            DefendNothing(),
            offers=(Defend, DefendNothing) if attacks else (DefendNothing,),
            warnings=(Caution(DefendNothing, f"Defend nothing this turn? {if_undefended}"),),
            waits=attacks == threats,
            # An owner who is away gets no default while their governor can still choose.
            is_patient=bool(governor) and not campaign.is_absent(governor),
            if_silent=f"No planet is defended. {if_undefended}",
            subject=owner,
        )
        # A task of its own, so that the owner's says nothing of what the governor's fleet is doing.
        if attacks and defending_proxy(game, owner):
            yield Task(
                id=f"defend-{game.turn}-{owner}-{governor}",
                title=f"Defend for {campaign.players[owner]}",
                owners=(governor,),
                offers=(Defend, DefendNothing),
                waits=False,
                is_request=True,
                subject=owner,
                secret=True,
            )


def _if_undefended(game: Galaxy, location: str) -> str:
    needed = holds_on(game.planets[location], game.settings)
    fate = f"holds on a D6 of {needed} or more" if needed else "falls without a roll"
    return f"Left to itself against an attack, {game.chart.by_id[location]} {fate}."
