"""Dealings between players: intelligence (GX-2), leave to pass (GX-6) and proxy governors (GX-19)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import quoted
from warroom.rulesets.galaxy.rules.empire import fleet_under_way
from warroom.rulesets.galaxy.rules.events.briefing import BriefingItem
from warroom.rulesets.galaxy.rules.events.empires import (
    GovernorDismissed,
    GovernorNamed,
    IntelligenceShared,
    LeaveChanged,
    ProxyDismissed,
)
from warroom.rulesets.galaxy.rules.events.wording import ANYONE
from warroom.rulesets.galaxy.rules.knowledge import add_to_briefing, share_map, survey_of
from warroom.rulesets.galaxy.rules.state import Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet

NOBODY = "nobody"


def _foes(view: GalaxyView, rule: str) -> Choices:
    friends = view.sides.team(view.me or "")
    labels = {player: str(view.players[player]) for player in view.game.participants if player not in friends}
    if view.sides:
        return Choices(labels, lambda _: "Choose a player of another side; allies have that already.", "GX-33")
    return Choices(labels, lambda _: "Choose one of the other players.", rule)


def _possible_governors(view: GalaxyView) -> Choices:
    """Offers any other player or, since a governor sees secrets, only allies if there are sides."""
    others = view.sides.allies(view.me or "") if view.sides else view.game.participants
    labels = {each: str(view.players[each]) for each in view.game.participants if each in others and each != view.me}
    labels[NOBODY] = "Nobody"
    why_not = "Choose one of your allies." if view.sides else "Choose one of the other players."
    return Choices(labels, lambda _: why_not, "GX-19")


def _known_locations(view: GalaxyView) -> Choices:
    fleet = my_fleet(view)
    hints = {contact.location: "A fleet was seen here" for contact in fleet.contacts.values()}
    for location, seen in fleet.sightings.items():
        hints[location] = f"Turn {seen.turn}: {survey_of(seen, view.players).planet_in_words(ANYONE)}"
    labels = {location: view.game.place_name(location) for location in sorted(hints, key=int)}
    return Choices(labels, lambda typed: f"You know nothing of location {quoted(typed)} to share.", "GX-2", hints)


class Share(Action, frozen=True, tag="share"):
    """Copies what your map shows of those locations, with its age. Garrisons and scanners stay secret."""

    label = "Share intelligence"
    player: Annotated[str, one_of("others", "With whom")]
    locations: Annotated[
        tuple[Annotated[str, one_of("known", "Location")], ...], about("Locations", rule="GX-2", min_length=1)
    ]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"others": _foes(view, "GX-2"), "known": _known_locations(view)}

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        giver = context.player
        locations = tuple(sorted(set(self.locations), key=int))
        share_map(game, giver.id, self.player, locations)
        shared = IntelligenceShared(giver, context.players[self.player], locations)
        context.emit(shared, to=(giver.id, self.player))
        # A briefing keeps only each giver's latest, so that nobody can flood another's.
        receiver = game.fleets[self.player]
        receiver.briefing = [item for item in receiver.briefing if not _is_shared_by(item, giver.id)]
        add_to_briefing(game, self.player, shared)


def _is_shared_by(item: BriefingItem, giver: str) -> bool:
    return isinstance(item.event, IntelligenceShared) and item.event.giver.id == giver


class GiveLeave(Action, frozen=True, tag="give_leave"):
    """Lists everyone whose fleet may pass your defences, in place of the last list. Each is told of any change."""

    label = "Give leave to pass"
    players: Annotated[
        tuple[Annotated[str, one_of("others", "Player")], ...],
        about("Who may pass your defences", "They are told now, and if you withdraw it. It does not protect probes."),
    ] = ()

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"others": _foes(view, "GX-6")}

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        for other in context.players.values():
            may_pass = other.id in self.players
            could_pass = other.id in fleet.leave_for
            if may_pass != could_pass:
                context.emit(LeaveChanged(context.player, other, may_pass), to=(context.player_id, other.id))
        fleet.leave_for = tuple(player for player in context.players if player in self.players)


class NameProxy(Action, frozen=True, tag="name_proxy"):
    """Like `appoint_proxy`, but the proxy only plays your battles, and cannot open your seat."""

    label = "Name a proxy governor"
    proxy: Annotated[
        str,
        one_of(
            "others",
            "Who plays your battles while you are away",
            "They see your battles and the attacks on you, but not your map. You can still answer yourself.",
        ),
    ]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"others": _possible_governors(view)}

    def apply(self, context: Context[Galaxy]) -> None:
        player = context.player
        fleet = context.game.fleets[player.id]
        governor = "" if self.proxy == NOBODY else self.proxy
        replace_governor(context, player.id, governor)
        if governor and fleet.proxy != governor:
            context.emit(GovernorNamed(player, context.players[governor]), to=(player.id, governor))
        fleet.proxy = governor
        # A player has one proxy, so anyone else who could open their seat no longer can (CO-4).
        proxies = context.campaign.people.proxies
        if player.id in proxies and proxies[player.id] != governor:
            [dismissed] = context.people([proxies.pop(player.id)])
            context.emit(ProxyDismissed(player, dismissed))


def replace_governor(context: Context[Galaxy], player: str, proxy: str) -> None:
    """Stands the player's governor down unless they are `proxy`, since a player has one proxy (CO-4)."""
    fleet = context.game.fleets.get(player)
    if fleet and fleet.proxy not in ("", proxy):
        dismissed = GovernorDismissed(context.players[player], context.players[fleet.proxy])
        context.emit(dismissed, to=(player, fleet.proxy))
        fleet.proxy = ""


class Diplomacy(Part[Galaxy]):
    actions = (Share, GiveLeave, NameProxy)

    def free_tasks(self, campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
        if fleet := fleet_under_way(campaign, player):
            yield Task(
                key=TaskKey("envoys", player=player),
                title="Other players",
                owners=(player,),
                offers=(Share,) if fleet.status == "out" else self.actions,
                waits=False,
                secret=True,
            )

    def withdraw(self, context: Context[Galaxy], player: str) -> None:
        for fleet in context.game.fleets.values():
            fleet.leave_for = tuple(other for other in fleet.leave_for if other != player)
            if fleet.proxy == player:
                fleet.proxy = ""
