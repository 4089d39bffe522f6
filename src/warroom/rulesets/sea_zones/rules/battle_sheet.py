"""The battle sheet that every phone at the table shares (SZ-6, SZ-9)."""

from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.tasks import Task, TaskKey
from warroom.kit.damage import Damage, check_damage
from warroom.rulesets.sea_zones.rules.asking import encounter_of
from warroom.rulesets.sea_zones.rules.state import Encounter, PublicGame, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


def fielded_choices(encounter: Encounter) -> Choices:
    labels = {model.id: model.name for model in encounter.fielded().values()}
    return Choices(labels, lambda _: "That model is not in this Encounter.", "SZ-31")


class Mark(Action, frozen=True, tag="mark"):
    """Notes one model's damage so far on the battle sheet, which every phone at the table shares."""

    label = "Mark damage"
    model: Annotated[str, one_of("fielded", "Model")]
    damage: Annotated[int, about("Damage so far", ge=0)] = 0
    prized: Annotated[bool, about("Taken as a prize")] = False

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"fielded": fielded_choices(view.game.encounters[subject])}

    def check(self, view: SeaZonesView, subject: str) -> None:
        check_damage([Damage(self.model, self.damage)], view.game.encounters[subject].fielded(), "SZ-31")

    def apply(self, context: Context[SeaZones]) -> None:
        encounter_of(context).sheet[self.model] = Damage(self.model, self.damage, self.prized)


def sheet_task(encounter: Encounter) -> Task:
    return Task(
        key=TaskKey("sheet", subject=encounter.id),
        title="Battle sheet",
        owners=encounter.players,
        offers=(Mark,),
        waits=False,
        subject=encounter.id,
    )


def sheet_can_be_the_report(encounter: Encounter) -> bool:
    """Whether the sheet has damage, the game is over, and nobody denies that it was played."""
    is_over = encounter.step == "report" or (encounter.step == "battle" and bool(encounter.who_says(played=True)))
    return is_over and encounter.has_damage and not encounter.who_says(played=False)


def hand_limit(game: PublicGame, player: str) -> int:
    """Gives the most STAR cards that a player may hold."""
    return game.settings.star_cards + game.fleets[player].control_points
