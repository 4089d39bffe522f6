"""A neutral planet's natives: whether they resist or call for help (GX-3), and who plays them (GX-8)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.rulesets.galaxy.rules.availability import is_free
from warroom.rulesets.galaxy.rules.combatants import stand_in_of
from warroom.rulesets.galaxy.rules.events.conflicts import (
    InvasionReferred,
    NativesReacted,
    NoStandInFound,
    StandInFound,
    StandInWithdrew,
    VolunteerDeclined,
    VolunteersSought,
)
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.rolls import roll_check
from warroom.rulesets.galaxy.rules.secret_tasks import in_secret
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView

_IF_NOBODY_PLAYS = "No game is played, and the planet defends itself."


def react(context: Context[Galaxy], conflict: Conflict) -> None:
    """Rolls for whether the natives resist their invader, and for whether they call for help."""
    game = context.game
    planet = game.planets[conflict.location]
    resistance = roll_check(context, planet.resists_on, f"resist {conflict.id}", "Natives resist")
    # Nobody is shown this roll, or the invader could tell the gamesmaster's false calls from true ones.
    call = roll_check(context, planet.calls_on, f"call {conflict.id}", "Natives call")
    conflict.calls_for_help = call is not None and call.has_passed
    reaction = NativesReacted(game.place_name(conflict.location), context.players[conflict.attacker], resistance)
    brief(context, conflict.players, reaction)
    if not reaction.resists:
        conflict.stage = "done"
        conflict.fate = "occupied"
    elif game.settings.skirmishes == "on":
        conflict.stage = "pairing"
        # Each gets a game of their own, and the attacker's decides (GX-32).
        conflict.allies = []
    else:
        conflict.stage = "stand_in"


def invader_in(view: GalaxyView, conflict_id: str) -> str:
    return next(player for player, encounter in view.game.encounters.items() if encounter.subject == conflict_id)


def possible_stand_ins(view: GalaxyView, conflict_id: str) -> list[str]:
    """Lists the free players who are the invader's foes."""
    invader = invader_in(view, conflict_id)
    return [player for player in view.game.free_players if view.sides.are_foes(invader, player)]


def may_gamesmaster_stand_in(view: GalaxyView, conflict_id: str) -> bool:
    """Whether the viewer, who is a gamesmaster, is no ally of the invader (GX-33)."""
    return view.me not in view.sides.allies(invader_in(view, conflict_id))


class Appoint(Action, frozen=True, tag="appoint"):
    label = "Choose a stand-in"
    stand_in: Annotated[str, one_of("free", "Who plays the natives", "These players have no game this turn.")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        labels = {player: str(view.players[player]) for player in possible_stand_ins(view, subject)}
        if may_gamesmaster_stand_in(view, subject):
            labels[GAMESMASTER] = "I will"
        why_not = "A stand-in must have no game this turn"
        why_not += ", and be no ally of the invader." if view.sides else "."
        return {"free": Choices(labels, lambda _: why_not, "GX-8")}

    def apply(self, context: Context[Galaxy]) -> None:
        _appoint(context, context.game.conflicts[context.subject], self.stand_in)


class NameGuest(Action, frozen=True, tag="name_guest"):
    """Someone outside the campaign plays the natives. The gamesmaster sees the battle, and answers for them."""

    label = "Name a guest"
    name: Annotated[
        str,
        about(
            "The guest's name",
            "Anyone outside the campaign. The gamesmaster will see this battle, and confirms the result for them.",
            min_length=1,
            max_length=30,
        ),
    ]

    def apply(self, context: Context[Galaxy]) -> None:
        conflict = context.game.conflicts[context.subject]
        conflict.guest = self.name
        _appoint(context, conflict, GAMESMASTER)


class AskAround(Action, frozen=True, tag="ask_around"):
    label = "Ask the free players"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].seeks_volunteer = True
        context.emit(VolunteersSought(), to=(GAMESMASTER,))


class NoStandIn(Action, frozen=True, tag="no_stand_in"):
    """From the invader, it only shows the invasion to the gamesmaster, or they could dodge a game at will."""

    label = "Nobody can be found"
    warning = "Give up on a stand-in? No game is played: the planet is left to defend itself, and may fall."

    def apply(self, context: Context[Galaxy]) -> None:
        conflict = context.game.conflicts[context.subject]
        place = context.game.place_name(conflict.location)
        if context.by_default or context.as_gamesmaster:
            conflict.stage = "done"
            conflict.fate = "undefended"
            brief(context, conflict.players, NoStandInFound(place, context.by_default))
        else:
            conflict.is_referred = True
            context.emit(InvasionReferred(context.player, place), to=(context.player_id, GAMESMASTER))


class StandIn(Action, frozen=True, tag="stand_in"):
    """Takes the first natives that need a player. Where, and against whom, is told only afterwards."""

    label = "I will play them"

    def apply(self, context: Context[Galaxy]) -> None:
        _appoint(context, _open_to(context.campaign, context.player_id)[0], context.player_id)


class Decline(Action, frozen=True, tag="decline"):
    label = "Not this turn"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.not_standing_in.append(context.player_id)
        context.emit(VolunteerDeclined(context.player), to=(context.player_id,))


class StandDown(Action, frozen=True, tag="stand_down"):
    """The stand-in withdraws before a report is filed, and the natives need another."""

    label = "Withdraw as stand-in"
    warning = "Withdraw? Somebody else is sought to play the natives, with a new mission."

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        battle = game.battles.pop(context.subject)
        _, seat = battle.parties
        if seat != GAMESMASTER:
            game.not_standing_in.append(seat)
        conflict = game.conflicts[battle.id]
        conflict.stage = "stand_in"
        conflict.opponent = ""
        conflict.guest = ""
        conflict.stand_downs += 1
        stand_in = stand_in_of(seat, battle.guest, context.players)
        brief(context, game.audience(battle), StandInWithdrew(game.place_name(battle.location), stand_in))


ACTIONS = (Appoint, NameGuest, AskAround, NoStandIn, StandIn, Decline)


def _appoint(context: Context[Galaxy], conflict: Conflict, seat: str) -> None:
    conflict.opponent = seat
    # The event names no place or invader, since a preview must not tell a volunteer whom they would fight.
    context.emit(StandInFound(stand_in_of(seat, conflict.guest, context.players)), to=(seat,))


def _seeking_volunteers(campaign: Campaign[Galaxy]) -> list[Conflict]:
    """Lists the conflicts whose natives any free player may take on."""
    is_gamesmaster_blind = not campaign.shows_all_to(GAMESMASTER)
    unplayed = [conflict for conflict in campaign.game.conflicts.values() if conflict.stage == "stand_in"]
    return [conflict for conflict in unplayed if is_gamesmaster_blind or conflict.seeks_volunteer]


def _open_to(campaign: Campaign[Galaxy], volunteer: str) -> list[Conflict]:
    """Leaves out the natives who resist that player's allies."""
    sides = campaign.game.sides
    return [conflict for conflict in _seeking_volunteers(campaign) if sides.are_foes(volunteer, conflict.attacker)]


def stand_in_tasks(campaign: Campaign[Galaxy], conflict: Conflict) -> Iterator[Task]:
    """Waits for the gamesmaster to find a stand-in or, while the gamesmaster may not know of it, for the invader."""
    title = f"Natives at {campaign.game.place_name(conflict.location)}"
    if campaign.shows_all_to(GAMESMASTER) or conflict.is_referred:
        yield in_secret(_appointing_task(campaign, conflict, title))
        yield _guest_task(conflict, title)
    else:
        yield in_secret(_invaders_task(conflict, title))


def _appointing_task(campaign: Campaign[Galaxy], conflict: Conflict, title: str) -> Task:
    offers: list[type[Action]] = [Appoint, AskAround, NameGuest, NoStandIn]
    if conflict in _seeking_volunteers(campaign):
        offers.remove(AskAround)
    return Task(
        key=TaskKey("appoint", subject=conflict.attempt),
        title=title,
        owners=(GAMESMASTER,),
        offers=tuple(offers),
        default=NoStandIn(),
        if_silent=_IF_NOBODY_PLAYS,
        subject=conflict.id,
    )


def _guest_task(conflict: Conflict, title: str) -> Task:
    return Task(
        key=TaskKey("natives", subject=conflict.attempt),
        title=title,
        owners=(conflict.attacker,),
        offers=(NameGuest,),
        waits=False,
        subject=conflict.id,
        secret=True,
    )


def _invaders_task(conflict: Conflict, title: str) -> Task:
    referral = "Tell the gamesmaster? They are shown your invasion, and decide what becomes of it."
    return Task(
        key=TaskKey("natives", subject=conflict.attempt),
        title=title,
        owners=(conflict.attacker,),
        offers=(NameGuest, NoStandIn),
        default=NoStandIn(),
        warnings=(Caution(NoStandIn, referral),),
        if_silent=_IF_NOBODY_PLAYS,
        subject=conflict.id,
    )


def volunteer_tasks(campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
    """Asks a free player to stand in. It is one question, however many planets resist."""
    game = campaign.game
    if player not in game.fleets or player in game.not_standing_in:
        return
    if _open_to(campaign, player) and is_free(game, player):
        yield Task(
            key=TaskKey("volunteer", game.turn, player=player),
            title="Play the natives?",
            owners=(player,),
            offers=(StandIn, Decline),
            waits=False,
            is_request=player not in campaign.people.away,
            secret=True,
        )
