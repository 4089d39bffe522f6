"""Pressing on or not, which fleet attacks, and which attack an owner meets (GX-6, GX-8, GX-10, GX-11)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.text import listed
from warroom.rulesets.galaxy.rules import battle_setup, natives
from warroom.rulesets.galaxy.rules.availability import (
    DECIDING,
    allies_among,
    defending_governor,
    first_to_arrive,
    governor_against_invaders,
    is_side_undecided,
    possible_defenders,
    threats_to,
    waits_for_an_ally,
)
from warroom.rulesets.galaxy.rules.events.conflicts import (
    AttackerChosen,
    DefenceChosen,
    DefenceDeclined,
    InvaderDecided,
    PlanetLeftUndefended,
    ThreatResolved,
)
from warroom.rulesets.galaxy.rules.knowledge import brief, fleets_at
from warroom.rulesets.galaxy.rules.planets import holds_on
from warroom.rulesets.galaxy.rules.retreats import if_backing_off
from warroom.rulesets.galaxy.rules.rolls import roll_off
from warroom.rulesets.galaxy.rules.secret_tasks import in_secret
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


class PressOn(Action, frozen=True, tag="press_on"):
    label = "Attack"
    warning = "Attack? You cannot take it back."

    def apply(self, context: Context[Galaxy]) -> None:
        _decide(context, presses_on=True)


class Withdraw(Action, frozen=True, tag="withdraw"):
    label = "Do not attack"
    warning = "Make no attack this turn? You cannot take it back."

    def apply(self, context: Context[Galaxy]) -> None:
        _decide(context, presses_on=False)


def _decide(context: Context[Galaxy], *, presses_on: bool) -> None:
    conflict = context.game.conflicts[context.subject]
    player = context.player
    conflict.pressing[player.id] = presses_on
    if not presses_on and player.id in conflict.halted:
        conflict.backing_off.append(player.id)
    place = context.game.place_name(conflict.location)
    brief(context, [player.id], InvaderDecided(player, place, presses_on, context.by_default))


class Defend(Action, frozen=True, tag="defend"):
    """Meets one attack on the table, at your own planet or an ally's. Any other attacked planet defends itself."""

    label = "Defend a planet"
    location: Annotated[str, one_of("attacked", "Which planet")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        friends = view.sides.team(subject)
        attacks = [threat for threat in view.game.threats if threat.owner in friends and threat.state == "attacked"]
        labels = {attack.location: view.game.place_name(attack.location) for attack in attacks}
        hints = {attack.location: f"Against {view.names(attack.fleets)}" for attack in attacks}
        why_not = "That planet is not under attack"
        why_not += ", or an ally defends it already." if view.sides else "."
        return {"attacked": Choices(labels, lambda _: why_not, "GX-11", hints)}

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        defender = context.subject
        conflict = next(threat for threat in threats_to(game, defender) if threat.location == self.location)
        conflict.opponent = defender
        chosen = DefenceChosen(context.players[defender], game.place_name(self.location))
        context.emit(chosen, to=(defender, context.player_id))


class DefendNothing(Action, frozen=True, tag="defend_nothing"):
    label = "Defend nothing"
    warning = "Defend nothing this turn? Each attacked planet is left to defend itself, and may fall."

    def apply(self, context: Context[Galaxy]) -> None:
        owner = context.subject
        context.game.not_defending.append(owner)
        brief(context, [owner, context.player_id], DefenceDeclined(context.players[owner], context.by_default))


ACTIONS = (PressOn, Withdraw, Defend, DefendNothing)


def choose_attacker(context: Context[Galaxy], conflict: Conflict) -> None:
    """Picks the one fleet that attacks, with its allies, once every invader has said whether they press on."""
    game = context.game
    _answer_for_lone_invader(game, conflict)
    if len(conflict.pressing) < len(conflict.invaders):
        return
    if any(waits_for_an_ally(game, player) for player in conflict.invaders):
        return
    pressing = [player for player in conflict.invaders if conflict.pressing[player]]
    if not pressing:
        conflict.stage = "done"
        return
    conflict.attacker, dice = roll_off(context, first_to_arrive(game, pressing), f"first at {conflict.id}")
    conflict.allies = allies_among(game, conflict.attacker, pressing)
    if len(pressing) > 1:
        attacker = context.players[conflict.attacker]
        place = game.place_name(conflict.location)
        brief(context, pressing, AttackerChosen(attacker, place, dice, context.people(conflict.allies)))
    if conflict.owner:
        conflict.stage = "defence"
    else:
        natives.react(context, conflict)


def _answer_for_lone_invader(game: Galaxy, conflict: Conflict) -> None:
    """Presses on unasked for a fleet with orders to invade natives, if it is alone and its player is unthreatened."""
    if conflict.owner or conflict.rivals or len(conflict.invaders) > 1:
        return
    [(player, has_orders)] = conflict.invaders.items()
    if has_orders and not threats_to(game, player):
        conflict.pressing[player] = True


def meet_attack(context: Context[Galaxy], conflict: Conflict) -> None:
    """Tells an owner what their planet's invaders decided, and arranges its defence once that is known."""
    game = context.game
    owner = conflict.owner
    if is_side_undecided(game, owner):
        return
    place = game.place_name(conflict.location)
    if not conflict.is_owner_told:
        conflict.is_owner_told = True
        attacker = context.players.get(conflict.attacker)
        resolved = ThreatResolved(context.players[owner], place, attacker, context.people(conflict.allies))
        brief(context, game.friends_of(owner), resolved)
    if conflict.stage != "defence":
        return
    if conflict.opponent:
        conflict.allies += _fellow_defenders(game, conflict)
        battle_setup.arrange(context, conflict, "defence")
    elif not possible_defenders(game, owner):
        conflict.stage = "done"
        conflict.fate = "undefended"
        brief(context, [*conflict.players, owner], PlanetLeftUndefended(place, context.players[conflict.attacker]))


def _fellow_defenders(game: Galaxy, conflict: Conflict) -> list[str]:
    """Lists the defender's allies whose fleets are at the planet, unless they may be needed at another (GX-34)."""
    others = [threat for threat in threats_to(game, conflict.owner) if threat is not conflict]
    if any(threat.stage in DECIDING for threat in others):
        return []
    present = fleets_at(game, conflict.location)
    return [player for player in possible_defenders(game, conflict.owner) if player in present]


def pressing_tasks(game: Galaxy, conflict: Conflict) -> Iterator[Task]:
    for player in conflict.invaders:
        if player not in conflict.pressing:
            yield in_secret(_pressing_task(game, conflict, player))


def _pressing_task(game: Galaxy, conflict: Conflict, player: str) -> Task:
    warnings = []
    if_attacking = "The fleet attacks."
    threatened = [game.place_name(threat.location) for threat in threats_to(game, player)]
    if threatened:
        # Another fleet may get in first, which leaves this player free to defend (GX-10).
        cost = f"Unless another fleet gets in first, you cannot then defend {listed(threatened, 'or')}."
        if_attacking += f" {cost}"
        warnings.append(Caution(PressOn, f"{PressOn.warning} {cost}"))
    if_not_attacking = "The fleet keeps the peace."
    if player in conflict.halted:
        if_not_attacking = if_backing_off(game, player)
        warnings.append(Caution(Withdraw, f"{Withdraw.warning} {if_not_attacking}"))
    has_orders = conflict.invaders[player]
    return Task(
        key=TaskKey("press", subject=conflict.id, player=player),
        title=f"An attack on {game.place_name(conflict.location)}",
        owners=(player,),
        offers=(PressOn, Withdraw),
        default=PressOn() if has_orders else Withdraw(),
        warnings=tuple(warnings),
        if_silent=if_attacking if has_orders else if_not_attacking,
        subject=conflict.id,
    )


def defence_tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    game = campaign.game
    owners = dict.fromkeys(conflict.owner for conflict in game.conflicts.values() if conflict.owner)
    for owner, *_ in game.sides.teams_among(owners):
        threats = [threat for threat in threats_to(game, owner) if threat.stage in ("pressing", "defence")]
        if not threats or is_side_undecided(game, owner):
            continue
        for defender in possible_defenders(game, owner):
            yield in_secret(_defenders_task(campaign, defender, threats))
            governor = defending_governor(game, defender)
            if governor and any(threat.stage == "defence" for threat in threats):
                yield _governors_task(campaign, defender, governor)


def _defenders_task(campaign: Campaign[Galaxy], defender: str, threats: list[Conflict]) -> Task:
    """Lets an owner or their ally answer as soon as they like, and waits for them once all invaders have decided."""
    game = campaign.game
    attacks = [threat for threat in threats if threat.stage == "defence"]
    governor = governor_against_invaders(game, defender)
    if_undefended = " ".join(_if_undefended(game, threat.location) for threat in threats)
    outcome = "It is left to an ally." if len(possible_defenders(game, defender)) > 1 else "No planet is defended."
    return Task(
        key=TaskKey("defend", game.turn, defender),
        title="Planets under attack",
        owners=(defender,),
        offers=(Defend, DefendNothing) if attacks else (DefendNothing,),
        default=DefendNothing(),
        warnings=(Caution(DefendNothing, f"Defend nothing this turn? {if_undefended}"),),
        waits=attacks == threats,
        # An owner who is away gets no default while their governor can still choose.
        is_patient=bool(governor) and not campaign.is_absent(governor),
        if_silent=f"{outcome} {if_undefended}",
        subject=defender,
    )


def _governors_task(campaign: Campaign[Galaxy], owner: str, governor: str) -> Task:
    """Asks the governor separately, so that the owner's task says nothing of what the governor's fleet is doing."""
    return Task(
        key=TaskKey("defend", campaign.game.turn, owner, player=governor),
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
    return f"Left to itself against an attack, {game.place_name(location)} {fate}."
