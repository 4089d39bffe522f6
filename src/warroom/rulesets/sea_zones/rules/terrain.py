"""Rolling or entering an Encounter's terrain, and the drift of its icebergs (SZ-12)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.asking import encounter_of, roll_prefix, step_task, take_answer
from warroom.rulesets.sea_zones.rules.conditions import COMPASS, CONDITIONS
from warroom.rulesets.sea_zones.rules.events.battle import IcebergsDrifted
from warroom.rulesets.sea_zones.rules.events.preparation import TerrainRolled, TerrainSetOut
from warroom.rulesets.sea_zones.rules.state import Encounter, Location, SeaZones


class RollTerrain(Action, frozen=True, tag="roll_terrain"):
    label = "Roll 2D6"

    def apply(self, context: Context[SeaZones]) -> None:
        take_answer(context).location.to_roll = True


class OwnTerrain(Action, frozen=True, tag="own_terrain"):
    """The players used the game's own method, and give the count."""

    label = "Use the game's own method"
    pieces: Annotated[int, about("Pieces of terrain on the table", rule="SZ-12", ge=0, le=30)]

    def apply(self, context: Context[SeaZones]) -> None:
        take_answer(context).location.pieces = self.pieces
        context.emit(TerrainSetOut(context.player, self.pieces))


class KeepIcebergs(Action, frozen=True, tag="keep_icebergs"):
    label = "Keep the icebergs"

    def apply(self, context: Context[SeaZones]) -> None:
        take_answer(context)


class Drift(Action, frozen=True, tag="drift"):
    label = "Roll the icebergs' drift"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter_of(context).location.drifts_wanted += 1


ACTIONS: tuple[type[Action], ...] = (RollTerrain, OwnTerrain, KeepIcebergs, Drift)


def terrain_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    offers = (RollTerrain, OwnTerrain)
    for player in encounter.awaited:
        yield step_task(encounter, player, "Terrain", offers=offers, default=RollTerrain(), if_silent="2D6 are rolled.")


def iceberg_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    title = "Icebergs, or roll again?"
    offers = (RollTerrain, KeepIcebergs)
    for player in encounter.awaited:
        yield step_task(encounter, player, title, offers=offers, default=KeepIcebergs(), if_silent="They stay.")


def roll_terrain(context: Context[SeaZones], encounter: Encounter) -> None:
    """Rolls, if the challenger asked for that. Icebergs in a Central zone give them the choice to roll again."""
    if not encounter.location.to_roll:
        return
    location = Location(attempts=encounter.location.attempts + 1)
    encounter.location = location
    purpose = f"{roll_prefix(encounter)}terrain/{location.attempts}"
    first, second = (context.dice.roll(f"{purpose}/{die}", label=f"Terrain, die {die}") for die in (1, 2))
    if first == second:
        location.condition = list(CONDITIONS)[first - 1]
        terms = [Term("A double", "0", "SZ-12", (first, second)), *_add_features(context, location, purpose)]
    else:
        location.pieces = abs(first - second)
        terms = [Term("The difference", str(location.pieces), "SZ-12", (first, second))]
    players = context.people(encounter.parties)
    rolled = TerrainRolled(
        players, location.condition, location.pieces, location.reefs, location.icebergs, encounter.is_in_pairs
    )
    context.emit(rolled, Working("Terrain", location.features, tuple(terms)))
    if location.icebergs and context.game.settings.is_central(encounter.zone):
        encounter.begin_step("icebergs", [encounter.challenger])


def _add_features(context: Context[SeaZones], location: Location, purpose: str) -> list[Term]:
    """Adds what the location's condition brings, and gives the lines of its working."""
    rules = context.game.settings
    terms = []
    location.pieces = {"fog": rules.fog_pieces, "coast": rules.coast_pieces}.get(location.condition, 0)
    if location.pieces:
        terms.append(Term("Pieces of coast", f"+{location.pieces}", "SZ-12"))

    def roll_hazards(label: str, sides: int, bonus: int) -> int:
        face = context.dice.roll(f"{purpose}/hazards", sides, "Hazards")
        terms.append(Term(label, f"+{face + bonus}", "SZ-12", (face,)))
        return face + bonus

    if location.condition == "reefs":
        location.reefs = roll_hazards("D6+1 reefs", sides=6, bonus=1)
    elif location.condition == "icebergs":
        location.icebergs = roll_hazards("D6+1 icebergs", sides=6, bonus=1)
    elif location.condition == "coast":
        location.reefs = roll_hazards("D3 reefs", sides=3, bonus=0)
    return terms


def drift_tasks(encounter: Encounter) -> Iterator[Task]:
    location = encounter.location
    if location.icebergs and not location.is_drift_owed:
        yield Task(
            key=TaskKey("drift", subject=encounter.id, revision=location.drifts_wanted + 1),
            title="Iceberg drift",
            owners=encounter.players,
            offers=(Drift,),
            waits=False,
            subject=encounter.id,
        )


def roll_drift(context: Context[SeaZones], encounter: Encounter) -> None:
    """Rolls a direction for each iceberg, if a player has asked for that."""
    if not encounter.awaits_drift:
        return
    location = encounter.location
    location.drifts_rolled += 1
    purpose = f"{roll_prefix(encounter)}drift/{location.drifts_rolled}"
    location.drift = tuple(
        context.dice.roll(f"{purpose}/{number}", len(COMPASS), f"Drift of iceberg {number}")
        for number in range(1, location.icebergs + 1)
    )
    terms = tuple(
        Term(f"Iceberg {number}", COMPASS[face - 1], "SZ-12", (face,)) for number, face in enumerate(location.drift, 1)
    )
    drifted = IcebergsDrifted(
        context.people(encounter.parties), location.drifts_rolled, location.drift, encounter.is_in_pairs
    )
    context.emit(drifted, Working("Icebergs", location.icebergs, terms))
