"""Fixed armies, whose units gain experience and skills (GX-16)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.exports import RosterRow
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count
from warroom.rulesets.galaxy.rules.empire import fleet_under_way
from warroom.rulesets.galaxy.rules.events.empires import ArmyRaised, ExperienceGained, SkillLearned
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy, NewUnit, Unit
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet

MOST_UNITS = 60


class RaiseArmy(Action, frozen=True, tag="raise_army"):
    label = "Raise your army"
    units: Annotated[tuple[NewUnit, ...], about("Units", rule="GX-16", min_length=1, max_length=MOST_UNITS)]

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    def check(self, view: GalaxyView, subject: str) -> None:
        most = view.game.settings.base_points
        if self.points > most:
            raise Refusal(f"An army is at most {count(most, 'point')}; this one is {self.points:,}.", "GX-16")

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.fleets[context.player_id].army = tuple(Unit(unit.name, unit.points) for unit in self.units)
        context.emit(ArmyRaised(context.player, len(self.units), self.points), to=(context.player_id,))


class RecordGame(Action, frozen=True, tag="record_game"):
    label = "Record experience"
    units: Annotated[
        tuple[Annotated[str, one_of("units", "Unit")], ...],
        about("Units that fought", "Each gains 1 experience.", min_length=1),
    ]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"units": _unit_choices(_by_number(my_fleet(view)), "That unit is not in your army.")}

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        army = _by_number(fleet)
        fought = {number: unit for number, unit in army.items() if number in self.units}
        for number, unit in fought.items():
            army[number] = replace(unit, experience=unit.experience + 1)
        fleet.army = tuple(army.values())
        fleet.games_to_record -= 1
        names = tuple(unit.name for unit in fought.values())
        context.emit(ExperienceGained(context.player, names), to=(context.player_id,))


class LearnSkill(Action, frozen=True, tag="learn_skill"):
    label = "Choose a skill"
    unit: Annotated[str, one_of("units", "Unit")]
    skill: Annotated[str, about("Skill", "From your game's own rules for veterans.", min_length=1, max_length=40)]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        due = _due_a_skill(my_fleet(view), view.game.settings)
        return {"units": _unit_choices(due, "That unit has too little experience for another skill.")}

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        army = _by_number(fleet)
        unit = army[self.unit]
        army[self.unit] = replace(unit, skills=(*unit.skills, self.skill))
        fleet.army = tuple(army.values())
        context.emit(SkillLearned(context.player, unit.name, self.skill), to=(context.player_id,))


class AddUnit(Action, frozen=True, tag="add_unit"):
    """The gamesmaster gives a player a unit, whatever their army then comes to."""

    label = "Add a unit"
    player: Annotated[str, one_of("armies", "To whose army")]
    unit: Annotated[NewUnit, about("The unit")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        labels = {player: str(view.players[player]) for player, fleet in view.game.fleets.items() if fleet.army}
        return {"armies": Choices(labels, lambda _: "That player has not raised a fixed army.", "GX-16")}

    def check(self, view: GalaxyView, subject: str) -> None:
        if len(view.game.fleets[self.player].army) >= MOST_UNITS:
            raise Refusal(f"An army has at most {MOST_UNITS} units; remove one first.", "GX-16")

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.fleets[self.player].army += (Unit(self.unit.name, self.unit.points),)


def _by_number(fleet: Fleet) -> dict[str, Unit]:
    """Numbers a player's units from 1, which is how actions name them."""
    return {str(number): unit for number, unit in enumerate(fleet.army, 1)}


def _due_a_skill(fleet: Fleet, rules: HouseRules) -> dict[str, Unit]:
    army = _by_number(fleet).items()
    return {number: unit for number, unit in army if unit.experience // rules.games_for_skill > len(unit.skills)}


def _unit_choices(units: dict[str, Unit], why_not: str) -> Choices:
    labels = {number: unit.name for number, unit in units.items()}
    hints = {number: f"{count(unit.points, 'point')}, {unit.experience} experience" for number, unit in units.items()}
    return Choices(labels, lambda _: why_not, "GX-16", hints)


def roster_of(player: str, army: Iterable[Unit]) -> Iterator[RosterRow]:
    for unit in army:
        notes = ", ".join((f"{unit.experience} XP", *unit.skills))
        yield RosterRow(player, where="", name=unit.name, type="", points=unit.points, notes=notes)


class Armies(Part[Galaxy]):
    actions = (RaiseArmy, RecordGame, LearnSkill)

    def tasks(self, campaign: Campaign[Galaxy]) -> Iterator[Task]:
        """Shows in set-up who has yet to raise an army. The start does not wait for them."""
        if campaign.status != "setup" or campaign.game.settings.armies != "fixed":
            return
        for player, fleet in campaign.game.fleets.items():
            yield Task(
                key=TaskKey("army", player=player),
                title="Army",
                owners=(player,),
                offers=(RaiseArmy,),
                waits=not fleet.army,
                if_silent="It can be raised after the start.",
            )

    def free_tasks(self, campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
        fleet = fleet_under_way(campaign, player)
        if fleet is None:
            return
        rules = campaign.game.settings
        offers: list[type[Action]] = []
        if rules.armies == "fixed" and not fleet.army:
            offers.append(RaiseArmy)
        if fleet.army and fleet.games_to_record > 0:
            offers.append(RecordGame)
        if _due_a_skill(fleet, rules):
            offers.append(LearnSkill)
        if offers:
            key = TaskKey("army", player=player)
            yield Task(key=key, title="Army", owners=(player,), offers=tuple(offers), waits=False, secret=True)

    def roster_rows(self, view: GalaxyView) -> Iterator[RosterRow]:
        for player, fleet in view.game.fleets.items():
            yield from roster_of(player, fleet.army)
