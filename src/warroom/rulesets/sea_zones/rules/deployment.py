"""Agreeing what ends the game, and buying an edge in deployment (SZ-15, SZ-30)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.asking import clock_of, step_task, take_answer
from warroom.rulesets.sea_zones.rules.events.ledger import DeploymentEdge
from warroom.rulesets.sea_zones.rules.events.preparation import EdgeBought, EncounterPrepared, GameLengthAgreed
from warroom.rulesets.sea_zones.rules.ledger import spend_on_encounter, xp_of
from warroom.rulesets.sea_zones.rules.names import EDGES
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView

Amount = Annotated[int, Meta(ge=1, le=999)]
_ENDS = {"concession": "When someone concedes", "minutes": "At a time limit", "turns": "After a number of turns"}


class EndsBy(Action, frozen=True, tag="ends_by"):
    label = "Agreed"
    by: Annotated[str, one_of("ends", "The game ends")] = "concession"
    amount: Annotated[Amount | None, about("How many minutes or turns", rule="SZ-15")] = None

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"ends": Choices(_ENDS, lambda _: f"A game ends by {listed(_ENDS, 'or')}.", "SZ-15")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        if self.by != "concession" and not self.amount:
            raise Refusal(f"Say how many {self.by} the game lasts.", "SZ-15")

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = take_answer(context)
        encounter.ends_by = self.by
        if self.by != "concession" and self.amount:
            encounter.ends_after = self.amount
        # Any one player answers for all.
        encounter.awaited = []
        players = context.people(encounter.parties)
        context.emit(GameLengthAgreed(players, self.by, encounter.ends_after, encounter.is_in_pairs))


def game_length_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    yield Task(
        key=TaskKey("ends", subject=encounter.id),
        title="What ends the game?",
        owners=encounter.players,
        offers=(EndsBy,),
        default=EndsBy(),
        if_silent="It ends when someone concedes.",
        clock=clock_of(encounter),
        subject=encounter.id,
    )


class Deploy(Action, frozen=True, tag="deploy"):
    label = "Deploy"
    edge: Annotated[str, one_of("edges", "Edge")] = "none"

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        price = view.game.settings.deployment_xp
        labels = {"none": "Buy nothing"} | {edge: f"{name}: {price} XP" for edge, name in EDGES.items()}
        return {"edges": Choices(labels, lambda _: f"Choose one of {listed(labels, 'or')}.", "SZ-30")}

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = take_answer(context)
        if self.edge == "none":
            return
        encounter.parties[context.player_id].edge = self.edge
        price = context.game.settings.deployment_xp
        spend_on_encounter(context, encounter, context.player_id, DeploymentEdge(encounter.id, self.edge), price)
        context.emit(EdgeBought(context.player, self.edge))


def edge_buyers(game: SeaZones, encounter: Encounter) -> list[str]:
    return [player for player in encounter.parties if xp_of(game, player) >= game.settings.deployment_xp]


def edge_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.awaited:
        yield step_task(encounter, player, "Buy an edge?", default=Deploy(), if_silent="Nothing is bought.")


def announce_battle(context: Context[SeaZones], encounter: Encounter) -> None:
    context.emit(EncounterPrepared(context.people(encounter.parties), encounter.is_in_pairs))
