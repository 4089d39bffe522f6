"""A battle that is never played: who gives ground (CO-2, AR-18), and how to say so beforehand."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.kit import readiness
from warroom.kit.readiness import is_called_off, ready_sides
from warroom.kit.reports import Filing
from warroom.rulesets.sector_war.rules.fleets import everything_in, fleets_at
from warroom.rulesets.sector_war.rules.retreats import refuges
from warroom.rulesets.sector_war.rules.state import Battle, Result, Side, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


class Unplayed(NamedTuple):
    # The side that alone was ready, if one was. Its enemies then lose any fleets that have nowhere to go.
    holders: Side
    leavers: Side


def ready_players(battle: Battle, filing: Filing[Result] | None) -> set[str]:
    return ready_sides(battle, filing, picked=battle.forces)


def absentees(battle: Battle) -> list[str]:
    """List those who have said that they cannot play."""
    return [player for player, is_ready in battle.readiness.items() if not is_ready]


def outcome(world: World, battle: Battle, ready: Container[str]) -> Unplayed:
    """Let a side that alone was ready hold the system. Otherwise whoever moved in goes back."""
    sides = [side for side in battle.sides if any(player in ready for player in side)]
    if len(sides) == 1:
        [holders] = sides
        return Unplayed(holders, battle.enemy_of(holders[0]))
    movers = [player for player in battle.players if _has_moved_in(world, battle, player)]
    return Unplayed((), tuple(movers))


def _has_moved_in(world: World, battle: Battle, player: str) -> bool:
    return all(fleet.route for fleet in fleets_at(world, player, battle.system))


def ways_out(world: World, battle: Battle, player: str) -> list[str]:
    return refuges(world, player, battle.system, battle.side_of(player))


def characters_at_stake(world: World, battle: Battle, player: str) -> list[str]:
    cards = (world.cards[unit.card] for unit in everything_in(fleets_at(world, player, battle.system)))
    return list(dict.fromkeys(card.unique for card in cards if card.unique))


def forecast(world: World, battle: Battle, ready: Container[str], players: Mapping[str, Player]) -> str:
    """Say what `outcome` would do, as the position stands."""

    def names(side: Side) -> str:
        return listed(players[player].name for player in side)

    holders, leavers = outcome(world, battle, ready)
    if holders:
        sentences = [f"Only {names(holders)} {'is' if len(holders) == 1 else 'are'} ready."]
        sentences += [f"{players[player].name} {_fate_of_absentee(world, battle, player)}." for player in leavers]
        return " ".join(sentences)
    if retreating := tuple(player for player in leavers if ways_out(world, battle, player)):
        return f"{names(retreating)} moved in, and so {'retreats' if len(retreating) == 1 else 'retreat'}."
    return "Every fleet stays where it is."


def _fate_of_absentee(world: World, battle: Battle, player: str) -> str:
    neighbours = world.chart.graph.neighbours
    other_battles = world.clashes.keys() - {battle.system}
    if exits := ways_out(world, battle, player):
        if all(other_battles.intersection(neighbours[system]) for system in exits):
            return "retreats, or loses every fleet there if a retreat from another battle shuts the way first"
        return "retreats"
    fate = "has nowhere to go, and loses every fleet there"
    if characters := characters_at_stake(world, battle, player):
        fate += f", with {listed(characters)} gone for good"
    if other_battles.intersection(neighbours[battle.system]):
        fate += ", unless the battle next door ends first and leaves a way out"
    return fate


class Ready(readiness.Ready, frozen=True, tag="ready"):
    __doc__ = readiness.Ready.__doc__

    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        battle = _after_answering(view, task, is_ready=True)
        if not is_called_off(battle, len(battle.players)):
            return ""
        result = forecast(view.game.world, battle, ready_players(battle, None), view.players)
        return f"Say that you are ready? The battle then counts as never played. {result}"


class NotPlaying(readiness.NotPlaying, frozen=True, tag="not_playing"):
    __doc__ = readiness.NotPlaying.__doc__

    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        battle = _after_answering(view, task, is_ready=False)
        ready = ready_players(battle, None)
        if is_called_off(battle, len(battle.players)):
            when = "The battle then counts as never played."
        else:
            # The enemy can still say that they are ready, which is the worse for this player.
            ready.update(battle.enemy_of(view.me or ""))
            when = "If the other side can, the battle counts as never played."
        return f"Say that you cannot play? {when} {forecast(view.game.world, battle, ready, view.players)}"


def _after_answering(view: SectorWarView, task: Task | None, *, is_ready: bool) -> Battle:
    assert task
    battle = view.game.battle(task.subject)
    return replace(battle, readiness=battle.readiness | {task.owners[0]: is_ready})
