"""Who fights whom (CW-10)."""

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed
from warroom.rulesets.convoy_war.rules.state import Battle, ConvoyWar, Fleet
from warroom.rulesets.convoy_war.rules.view import Sight


def pairable(fleets: Mapping[str, Fleet], battles: Iterable[Battle]) -> list[str]:
    """Players with a model on Battle and no report of their own this turn."""
    fought = {side for battle in battles if battle.status not in ("open", "dropped") for side in battle.sides}
    return [player for player, fleet in fleets.items() if player not in fought and fleet.on_battle]


def open_battle_of(player: str, battles: Iterable[Battle]) -> Battle | None:
    return next((battle for battle in battles if battle.status == "open" and player in battle.sides), None)


def other_opponents(
    player: str, candidates: Iterable[str], battles: Iterable[Battle], sitting_out: Collection[str]
) -> list[str]:
    current = open_battle_of(player, battles)
    ruled_out = current.sides if current else (player,)
    return [other for other in candidates if other not in ruled_out and other not in sitting_out]


class ChooseOpponent(Action, frozen=True, tag="choose_opponent"):
    label = "Choose another opponent"
    opponent: Annotated[str, one_of("opponents", "Opponent")]

    @classmethod
    def choices(cls, view: Sight, subject: str) -> dict[str, Choices]:
        game, battles = view.game, view.game.battles.values()
        free = other_opponents(view.me or "", pairable(game.fleets, battles), battles, game.sitting_out)
        why_not = "Pick someone new who has models on Battle, has not fought this turn and is not sitting out."
        taken = (battle for battle in battles if battle.status == "open")
        hints = {
            side: f"This breaks up their battle with {view.players[battle.opponent(side)].name}, so ask first"
            for battle in taken
            for side in battle.sides
        }
        labels = {player: view.players[player].name for player in free}
        return {"opponents": Choices(labels, lambda _: why_not, "CW-10", hints)}

    def apply(self, context: Context[ConvoyWar]) -> None:
        context.log(f"{context.player} changed the pairings, to fight {context.players[self.opponent]}.", "CW-10")
        _rearrange(context, context.player_id, self.opponent)


class Pair(Action, frozen=True, tag="pair"):
    label = "Change the pairings"
    first: Annotated[str, one_of("players", "Player")]
    second: Annotated[str, one_of("players", "Opponent")]

    @classmethod
    def choices(cls, view: Sight, subject: str) -> dict[str, Choices]:
        free = pairable(view.game.fleets, view.game.battles.values())
        why_not = "Both players need models on Battle, and no battle reported this turn."
        return {"players": Choices({player: view.players[player].name for player in free}, lambda _: why_not, "CW-10")}

    def check(self, view: Sight, subject: str) -> None:
        if self.first == self.second:
            raise Refusal(f"{view.players[self.first]} cannot fight themselves; pick two different players.", "CW-10")

    def apply(self, context: Context[ConvoyWar]) -> None:
        context.log(
            f"The gamesmaster paired {context.players[self.first]} with {context.players[self.second]}.", "CW-10"
        )
        _rearrange(context, self.first, self.second)


class SitOut(Action, frozen=True, tag="sit_out"):
    label = "Sit this turn out"
    warning = "Sit out this turn's battle? Your opponent will be paired with someone else, if anyone is free."

    def apply(self, context: Context[ConvoyWar]) -> None:
        battle = context.game.battles[context.subject]
        if context.by_default:
            void(context, battle)
        else:
            context.game.battles[battle.id] = replace(battle, status="dropped")
            context.game.sitting_out.append(context.player_id)
            context.log(f"{context.player} is sitting this turn's battle out.", "CW-10")
            suggest(context)


def void(context: Context[ConvoyWar], battle: Battle) -> None:
    context.game.battles[battle.id] = replace(battle, status="void")
    context.log(f"{versus(context, battle.sides)} counts as never played: no losses and no rewards.", "CO-2")


def versus(context: Context[ConvoyWar], sides: tuple[str, str]) -> str:
    return f"{context.players[sides[0]]} v {context.players[sides[1]]}"


def _rearrange(context: Context[ConvoyWar], first: str, second: str) -> None:
    game = context.game
    for player in (first, second):
        if battle := open_battle_of(player, game.battles.values()):
            game.battles[battle.id] = replace(battle, status="dropped")
    game.sitting_out = [player for player in game.sitting_out if player not in (first, second)]
    _open_battle(game, (first, second))
    suggest(context)


def _open_battle(game: ConvoyWar, sides: tuple[str, str]) -> None:
    """A pair has one battle id a turn, so a report written before a change of mind still fits afterwards."""
    battle_id = "-".join((str(game.turn), *sorted(sides)))
    game.battles[battle_id] = Battle(battle_id, sides)


def suggest(context: Context[ConvoyWar]) -> None:
    """Pairs everyone who is free."""
    game = context.game
    candidates = set(pairable(game.fleets, game.battles.values())) - set(game.sitting_out)
    table = [standing.player for standing in context.standings()]
    free = [player for player in table if player in candidates and not open_battle_of(player, game.battles.values())]
    # With an odd number, whoever has fought most rests, and among those the lowest placed.
    resting = max(reversed(free), key=lambda player: sum(game.fleets[player].met.values())) if len(free) % 2 else None
    pairs = best_pairs([player for player in free if player != resting], table, game.fleets)
    for sides in pairs:
        _open_battle(game, sides)
    if pairs:
        context.log(f"To fight: {listed(versus(context, sides) for sides in pairs)}.", "CW-10")
    if resting:
        context.log(f"{context.players[resting]} has no opponent this turn.", "CW-10")


def best_pairs(players: list[str], table: list[str], fleets: Mapping[str, Fleet]) -> list[tuple[str, str]]:
    """The pairs with the fewest past meetings in all, and then the nearest places in `table`."""
    if len(players) <= 2:
        return list(combinations(players, 2))
    import networkx  # Slow to import, and needed once a turn.

    pairs = list(combinations(players, 2))
    graph = networkx.Graph()
    for index, (first, second) in enumerate(pairs):
        cost = fleets[first].met.get(second, 0) * len(table) ** 3 + (table.index(first) - table.index(second)) ** 2
        # A bit of its own for each pair leaves one best answer, so replays never depend on the library's tie-breaks.
        graph.add_edge(first, second, weight=(cost << len(pairs)) + (1 << index))
    matched = networkx.min_weight_matching(graph)
    return [pair for pair in pairs if pair in matched or pair[::-1] in matched]
