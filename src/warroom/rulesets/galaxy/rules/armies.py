"""Fixed armies, whose units gain experience and skills (GX-16)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy, NewUnit, Unit
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet

MOST_UNITS = 60


class RaiseArmy(Action, frozen=True, tag="raise_army"):
    label = "Raise your army"
    units: Annotated[tuple[NewUnit, ...], about("Units", rule="GX-16", min_length=1, max_length=MOST_UNITS)]

    def check(self, view: GalaxyView, subject: str) -> None:
        points, most = sum(unit.points for unit in self.units), view.game.settings.base_points
        if points > most:
            raise Refusal(f"An army is at most {most:,} points; this one is {points:,}.", "GX-16")

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.fleets[context.player_id].army = tuple(Unit(unit.name, unit.points) for unit in self.units)
        points = sum(unit.points for unit in self.units)
        text = f"{context.player} raised an army: {count(len(self.units), 'unit')}, {points:,} points."
        context.log(text, "GX-16", to=(context.player_id,))


def _numbered(fleet: Fleet) -> dict[str, Unit]:
    return {str(number): unit for number, unit in enumerate(fleet.army, 1)}


def _is_due_a_skill(unit: Unit, rules: HouseRules) -> bool:
    return unit.experience // rules.games_for_skill > len(unit.skills)


def _unit_choices(units: dict[str, Unit], why_not: str) -> dict[str, Choices]:
    hints = {number: f"{unit.points:,} points, {unit.experience} experience" for number, unit in units.items()}
    return {"units": Choices({number: unit.name for number, unit in units.items()}, lambda _: why_not, "GX-16", hints)}


class RecordGame(Action, frozen=True, tag="record_game"):
    label = "Record experience"
    units: Annotated[
        tuple[Annotated[str, one_of("units", "Unit")], ...],
        about("Units that fought", "Each gains 1 experience.", min_length=1),
    ]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return _unit_choices(_numbered(my_fleet(view)), "That unit is not in your army.")

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        units = _numbered(fleet)
        fleet.games_to_record -= 1
        fleet.army = tuple(replace(unit, experience=unit.experience + (n in self.units)) for n, unit in units.items())
        names = listed(unit.name for number, unit in units.items() if number in self.units)
        context.log(f"{context.player}: {names} gained experience.", "GX-16", to=(context.player_id,))


class LearnSkill(Action, frozen=True, tag="learn_skill"):
    label = "Choose a skill"
    unit: Annotated[str, one_of("units", "Unit")]
    skill: Annotated[str, about("Skill", "From your game's own rules for veterans.", min_length=1, max_length=40)]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        due = {n: unit for n, unit in _numbered(my_fleet(view)).items() if _is_due_a_skill(unit, view.game.settings)}
        return _unit_choices(due, "That unit has too little experience for another skill.")

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        units = _numbered(fleet)
        unit = units[self.unit] = replace(units[self.unit], skills=(*units[self.unit].skills, self.skill))
        fleet.army = tuple(units.values())
        context.log(f"{context.player}: {unit.name} learned {self.skill}.", "GX-16", to=(context.player_id,))


def tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    """Set-up shows who has yet to raise one, but does not wait for them."""
    if campaign.status == "setup" and campaign.game.settings.armies == "fixed":
        for player, fleet in campaign.game.fleets.items():
            yield Task(
                id=f"army-{player}",
                title="Army",
                owners=(player,),
                offers=(RaiseArmy,),
                waits=not fleet.army,
                if_silent="It can be raised after the start.",
            )


def free_task(game: Galaxy, player: str) -> Iterator[Task]:
    fleet = game.fleets[player]
    offered: dict[type[Action], bool] = {
        RaiseArmy: game.settings.armies == "fixed" and not fleet.army,
        RecordGame: fleet.games_to_record > 0 and bool(fleet.army),
        LearnSkill: any(_is_due_a_skill(unit, game.settings) for unit in fleet.army),
    }
    if offers := tuple(action for action, is_offered in offered.items() if is_offered):
        yield Task(id=f"army-{player}", title="Army", owners=(player,), offers=offers, waits=False, secret=True)
