"""A battle that is never played: who gives ground (CO-2, AR-18), and how to say so beforehand."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.sides import Sides
from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.kit import readiness
from warroom.kit.filings import Filing
from warroom.kit.readiness import is_called_off, ready_sides
from warroom.rulesets.sector_war.rules.events.battles import BattleResult
from warroom.rulesets.sector_war.rules.fleets import characters_among, fleets_at, units_at
from warroom.rulesets.sector_war.rules.retreats import is_trapped, ways_out
from warroom.rulesets.sector_war.rules.state import Battle, BattleReport, Party, Position, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


class GroundGiven(NamedTuple):
    # The party that alone was ready, if one was. Its enemies then lose any fleets that have nowhere to go.
    holders: Party
    leavers: Party


def ready_players(sides: Sides, battle: Battle, filing: Filing[BattleReport, BattleResult] | None = None) -> set[str]:
    return ready_sides(battle, filing, picked=battle.forces, sides=sides)


def absentees(battle: Battle) -> list[str]:
    """Lists those who have said that they cannot play."""
    return [player for player, is_ready in battle.readiness.items() if not is_ready]


def who_gives_ground(world: World, battle: Battle, ready: Container[str]) -> GroundGiven:
    """Lets a party that alone was ready hold the system. Otherwise whoever moved in goes back."""
    parties = [party for party in battle.parties if any(player in ready for player in party)]
    if len(parties) == 1:
        [holders] = parties
        return GroundGiven(holders, battle.enemy_of(holders[0]))
    newcomers = tuple(player for player in battle.players if _has_moved_in(world, battle, player))
    return GroundGiven((), newcomers)


def _has_moved_in(world: World, battle: Battle, player: str) -> bool:
    return all(fleet.route for fleet in fleets_at(world, player, battle.system))


def characters_at_stake(world: World, battle: Battle, player: str) -> list[str]:
    return characters_among(world, units_at(world, player, battle.system))


def forecast(position: Position, battle: Battle, ready: Container[str], players: Mapping[str, Player]) -> str:
    """Says who would give ground if the battle were never played, as the position stands."""

    def names(seats: Iterable[str]) -> str:
        return listed(players[seat].name for seat in seats)

    if battle.is_skirmish:
        return "Nobody loses or gains anything."
    holders, leavers = who_gives_ground(position.world, battle, ready)
    if holders:
        sentences = [f"Only {names(holders)} {'is' if len(holders) == 1 else 'are'} ready."]
        sentences += [f"{players[player].name} {_fate_of_absentee(position, battle, player)}." for player in leavers]
        return " ".join(sentences)
    if retreating := [player for player in leavers if not is_trapped(position, battle, player)]:
        return f"{names(retreating)} moved in, and so {'retreats' if len(retreating) == 1 else 'retreat'}."
    return "Every fleet stays where it is."


def _fate_of_absentee(position: Position, battle: Battle, player: str) -> str:
    world = position.world
    neighbours = world.chart.graph.neighbours
    other_clashes = world.clashes.keys() - {battle.system}
    if exits := ways_out(position, battle, player):
        if all(other_clashes.intersection(neighbours[system]) for system in exits):
            return "retreats, or loses every fleet there if a retreat from another battle shuts the way first"
        return "retreats"
    fate = "has nowhere to go, and loses every fleet there"
    if characters := characters_at_stake(world, battle, player):
        fate += f", with {listed(characters)} gone for good"
    if other_clashes.intersection(neighbours[battle.system]):
        fate += ", unless the battle next door ends first and leaves a way out"
    return fate


# These two work out their warnings only for the page that shows them. As cautions, they would be worked out for every
# player of every battle, whenever anyone's tasks are listed.


class Ready(readiness.Ready, frozen=True, tag="ready"):
    """If the game is never played, a side that alone was ready holds the ground."""

    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        battle = _after_answering(view, task, is_ready=True)
        if not is_called_off(battle, view.sides):
            return ""
        result = forecast(view.game, battle, ready_players(view.sides, battle), view.players)
        return f"Say that you are ready? The battle then counts as never played. {result}"


class NotPlaying(readiness.NotPlaying, frozen=True, tag="not_playing"):
    """Once the other side has answered too, the game counts as never played."""

    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        battle = _after_answering(view, task, is_ready=False)
        ready = ready_players(view.sides, battle)
        allies = [ally for ally in view.sides.allies(me(view)) if ally in battle.players]
        if is_called_off(battle, view.sides):
            when = "The battle then counts as never played."
        elif able := [ally for ally in allies if ally not in absentees(battle)]:
            return f"Say that you cannot play? {view.names(able)} can still fight it for your side."
        else:
            # The enemy can still say that they are ready, which is the worse for this player.
            ready.update(battle.enemy_of(me(view)))
            when = "If the other side can, the battle counts as never played."
        return f"Say that you cannot play? {when} {forecast(view.game, battle, ready, view.players)}"


def _after_answering(view: SectorWarView, task: Task | None, *, is_ready: bool) -> Battle:
    assert task
    battle = view.game.battle(task.subject)
    return replace(battle, readiness=battle.readiness | {task.owners[0]: is_ready})
