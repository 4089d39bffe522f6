"""The aggression phase: whose moves are awaited, and when they are all made (HX-7, HX-21)."""

from collections.abc import Iterable, Iterator

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.kit.open_phases import Done
from warroom.kit.phases import Phase
from warroom.rulesets.hex_conquest.rules import calls_for_help
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move, work_off_queue
from warroom.rulesets.hex_conquest.rules.events.moves import MovesReopened
from warroom.rulesets.hex_conquest.rules.events.turns import AggressionMissed
from warroom.rulesets.hex_conquest.rules.orders import Cancel, queue_tasks
from warroom.rulesets.hex_conquest.rules.precedence import holding_up
from warroom.rulesets.hex_conquest.rules.state import HexConquest, World

_TITLE = "Aggression moves"
# No count of progress equals this, so who waits for whom is worked out again.
_OUT_OF_DATE = (-1, -1)


class Reopen(Action, frozen=True, tag="reopen"):
    """Takes back "I am done", while earlier players are still moving."""

    label = "Give more moves"

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.world.done.remove(context.player_id)
        context.emit(MovesReopened(context.player))


class AggressionPhase(Phase[HexConquest]):
    """Everyone may move at once, but nobody is awaited while they could still want to see an earlier player's moves."""

    name = "aggression"
    step = "Aggression"
    actions = (Move, Cancel, Reopen, Done)
    reasons_over = {"aggression": "you have said that you are done"}

    def begin(self, context: Context[HexConquest]) -> None:
        game = context.game
        world = game.world
        sitting_out = [player for player in game.fleets if sits_out(game, player)]
        for player in sitting_out:
            context.emit(AggressionMissed(context.players[player]))
        game.orders_given = {}
        world.has_flown = []
        world.done = list(sitting_out)
        world.finished = list(sitting_out)
        world.progress = _progress(world)
        world.behind = _who_is_behind(game, world.initiative)

    def advance(self, context: Context[HexConquest]) -> None:
        game = context.game
        world = game.world
        # Each time round, a player has finished or a call is over, and there are only so many of those.
        while True:
            for player in world.initiative:
                _catch_up(context, player)
            progress = _progress(world)
            if progress == world.progress:
                return
            world.progress = progress
            world.behind = _who_is_behind(game, world.behind)

    def waits_in_a_row(self, game: HexConquest) -> int:
        world = game.world
        # By player, the longest line of players that ends with them, each held up by the one before.
        lines: dict[str, int] = {}
        for player in world.initiative:
            lines[player] = 1 + max((lines.get(ahead, 0) for ahead in world.behind.get(player, ())), default=0)
        return max(lines.values(), default=1)

    def is_over(self, game: HexConquest) -> bool:
        world = game.world
        has_everyone_finished = len(world.finished) == len(world.initiative)
        return has_everyone_finished and all(battle.has_final_forces for battle in world.battles.values())

    def tasks(self, campaign: Campaign[HexConquest]) -> Iterator[Task]:
        world = campaign.game.world
        for player in world.initiative:
            if player not in world.done and player not in world.behind:
                key = TaskKey("aggression", campaign.game.turn, player=player)
                yield Task(
                    key=key,
                    title=_TITLE,
                    owners=(player,),
                    offers=(Move, Done),
                    default=Done(),
                    if_silent="Moves that were given stand, and other units hold.",
                    clock=key.id,
                )

    def free_tasks(self, campaign: Campaign[HexConquest], player: str) -> Iterator[Task]:
        game = campaign.game
        if player in game.world.behind and player in game.world.done:
            key = TaskKey("reopen", game.turn, player=player)
            yield Task(key=key, title="Your moves are in", owners=(player,), offers=(Reopen,), waits=False)
        elif player in game.world.behind:
            key = TaskKey("aggression", game.turn, player=player)
            yield Task(key=key, title=_TITLE, owners=(player,), offers=(Move, Done), waits=False)
        yield from queue_tasks(game, player)

    def withdraw(self, context: Context[HexConquest], player: str) -> None:
        game = context.game
        world = game.world
        world.behind.pop(player, None)
        if game.phase != self.name or player not in world.initiative:
            return
        if player not in world.done:
            world.done.append(player)
        if player not in world.finished:
            world.finished.append(player)
        world.progress = _OUT_OF_DATE


def sits_out(game: HexConquest, player: str) -> bool:
    """Whether a player makes no attack or claim this turn, having lost their home in the last (HX-21)."""
    return player in game.world.initiative and game.world.lost_home_in.get(player) == game.turn - 1


def _catch_up(context: Context[HexConquest], player: str) -> None:
    """Makes the player's queued moves that can be made, and lets those whom they attacked call for help."""
    game = context.game
    world = game.world
    if player in game.queued:
        work_off_queue(context, player)
    # Even with no queue, a player finishes only when nobody is ahead of them. Otherwise it would show who has one.
    is_held_up = player in world.behind or player in game.queued
    if player in world.done and player not in world.finished and not is_held_up:
        world.finished.append(player)
    if player in world.finished:
        calls_for_help.open_those_due(game, player)


def _progress(world: World) -> tuple[int, int]:
    """Counts the two things that can free a waiting player: players who have finished, and calls that are over."""
    return len(world.finished), sum(battle.has_final_forces for battle in world.battles.values())


def _who_is_behind(game: HexConquest, players: Iterable[str]) -> dict[str, list[str]]:
    """Gives, for each of those who is still held up, the earlier players who hold them up."""
    ahead_of = {player: holding_up(game, player) for player in players if player not in game.world.finished}
    return {player: ahead for player, ahead in ahead_of.items() if ahead}
