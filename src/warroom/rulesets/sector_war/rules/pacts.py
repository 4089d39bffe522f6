"""A minor faction joining a major one as one side, where three or more meet (AR-20)."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.tasks import Task, TaskKey
from warroom.rulesets.sector_war.rules.events.clashes import PactDeclined, PactMade, PactOffered
from warroom.rulesets.sector_war.rules.state import Clash, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


class Suit(NamedTuple):
    """A minor faction's chance of a pact in one clash."""

    clash: Clash
    minor: str

    @property
    def subject(self) -> str:
        return f"{self.clash.system}-{self.minor}"


def suit_about(world: World, subject: str) -> Suit:
    """Finds the suit that a task is about."""
    suits = (Suit(clash, minor) for clash in world.clashes.values() for minor in clash.suitors)
    return next(suit for suit in suits if suit.subject == subject)


def is_minor(world: World, player: str) -> bool:
    return world.factions[world.armadas[player].faction] == "minor"


def _lone_majors(world: World, clash: Clash) -> list[str]:
    """Lists those whom a minor faction could join. There must still be an enemy afterwards."""
    if len(clash.parties) <= 2:
        return []
    alone = [party[0] for party in clash.parties if len(party) == 1]
    return [player for player in alone if player not in clash.suitors and not is_minor(world, player)]


def drop_hopeless_suits(world: World, clash: Clash) -> None:
    """Stops asking about the pacts that can no longer be made."""
    majors = _lone_majors(world, clash)
    for minor, major in list(clash.suitors.items()):
        if not majors or (major and major not in majors):
            del clash.suitors[minor]


class OfferPact(Action, frozen=True, tag="offer_pact"):
    label = "Offer to join a side"
    major: Annotated[str, one_of("majors", "Fight beside")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        majors = {player: str(view.players[player]) for player in _lone_majors(world, suit_about(world, subject).clash)}
        why_not = "Choose a major faction that is in that system, and has no partner yet."
        return {"majors": Choices(majors, lambda _: why_not, "AR-20")}

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        clash, minor = suit_about(world, context.subject)
        clash.suitors[minor] = self.major
        context.emit(PactOffered(context.player, context.players[self.major], world.chart.name(clash.system)))


class AcceptPact(Action, frozen=True, tag="accept_pact"):
    label = "Fight as one side"

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        clash, minor = suit_about(world, context.subject)
        major = clash.suitors.pop(minor)
        clash.parties = [(major, minor) if party == (major,) else party for party in clash.parties if party != (minor,)]
        context.emit(PactMade(context.players[minor], context.player, world.chart.name(clash.system)))


class StandAlone(Action, frozen=True, tag="stand_alone"):
    label = "Fight alone"

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        clash, minor = suit_about(world, context.subject)
        del clash.suitors[minor]
        context.emit(PactDeclined(context.player, world.chart.name(clash.system)))


def pact_tasks(game: SectorWar, clash: Clash) -> Iterator[Task]:
    """Asks each minor faction whether it offers a pact, and then the major whether it accepts."""
    for minor, major in clash.suitors.items():
        key = TaskKey("accept" if major else "pact", game.turn, clash.system, player=minor)
        yield Task(
            key=key,
            title=f"A joint side at {game.world.chart.name(clash.system)}",
            owners=(major or minor,),
            offers=(AcceptPact if major else OfferPact, StandAlone),
            default=StandAlone(),
            if_silent="There is no pact.",
            clock=key.id,
            subject=Suit(clash, minor).subject,
        )
