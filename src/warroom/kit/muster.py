"""Set-up: entering a starting fleet, starting, and letting in latecomers and striking off leavers (CO-2, CO-4).

A game keeps `fleets` and `applicants` by player, and counts each player's `requests` to the gamesmaster.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import Field
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign, Player
from warroom.engine.tasks import Task
from warroom.engine.text import count
from warroom.engine.view import View

FEWEST_PLAYERS = 2
WHY_OVER = {
    "fleet": "the campaign has started, so fleets are fixed",
    "start": "the campaign has started",
    "admit": "that fleet has been answered or changed",
}


def enter(context: Context[Any], fleet: object, in_words: str, rule: str) -> None:
    game, player = context.game, context.player
    if context.campaign.status == "setup":
        context.log(
            f"{player} {'changed' if player.id in game.fleets else 'entered'} their {game.FORCE}: {in_words}.", rule
        )
        game.fleets[player.id] = fleet
    else:
        context.log(f"{player} asks to join late with {in_words}.", "CO-2")
        game.applicants[player.id] = fleet
        game.requests[player.id] = game.requests.get(player.id, 0) + 1


def keep_starts_equal(changing: Iterable[Field], *names: str, entered: object) -> None:
    """For house rules that were applied to each force as it was entered."""
    if entered and (field := next((each for each in changing if each.attribute in names), None)):
        why = "cannot change now that a player has begun under it, since the start would be unequal"
        raise Refusal(f"“{field.title}” {why}. Leave it as it was, or create the campaign afresh.", field.rule)


class Start(Action, frozen=True, tag="start"):
    label = "Start the campaign"
    warning = "Start now? What players have entered is then fixed, and the join link closes."

    @classmethod
    def warning_for(cls, view: View[Any], task: Task | None) -> str:
        left_out = [wait.owners[0] for wait in view.waiting if wait.task.startswith("fleet-")]
        if not left_out:
            return cls.warning
        return f"{cls.warning} Not ready, and so left out until you let them in: {view.names(left_out)}."

    def apply(self, context: Context[Any]) -> None:
        game = context.game
        game.fleets = {player: game.fleets[player] for player in context.players if player in game.fleets}
        context.campaign.status = "running"
        context.log(f"The campaign has begun, with {count(len(game.fleets), 'player')}.", loud=True)
        if left_out := [player for player in context.campaign.present if player not in game.fleets]:
            context.log(f"Left out with no {game.FORCE}, but free to join late: {context.names(left_out)}.", "CO-2")


class Admit(Action, frozen=True, tag="admit"):
    label = "Let them in"

    def apply(self, context: Context[Any]) -> None:
        context.game.fleets[context.subject] = context.game.applicants.pop(context.subject)
        context.log(f"{context.players[context.subject]} has joined the war.", "CO-4", loud=True)


class TurnAway(Action, frozen=True, tag="turn_away"):
    label = "Turn them away"

    def apply(self, context: Context[Any]) -> None:
        del context.game.applicants[context.subject]
        context.log(
            f"The gamesmaster did not let {context.players[context.subject]} in with that {context.game.FORCE}.", "CO-2"
        )


ACTIONS: tuple[type[Action], ...] = (Start, Admit, TurnAway)


def tasks(campaign: Campaign[Any], entering: type[Action]) -> Iterator[Task]:
    game, is_setup = campaign.game, campaign.status == "setup"
    for player in map(campaign.players.__getitem__, campaign.present):
        is_out = player.id not in game.fleets
        if is_setup or is_out:
            yield Task(
                id=f"fleet-{player.id}",
                title=f"Starting {game.FORCE}" if is_setup else "Join late",
                owners=(player.id,),
                offers=(entering,),
                waits=is_setup and is_out,
                if_silent="If the campaign starts now, they are left out until they enter one.",
            )
        if player.id in game.applicants:
            yield Task(
                id=f"admit-{player.id}-{game.requests[player.id]}",
                title=f"{player} asks to join",
                owners=(GAMESMASTER,),
                offers=(Admit, TurnAway),
                waits=False,
                is_request=True,
                subject=player.id,
            )
    if is_setup and len(game.fleets) >= FEWEST_PLAYERS:
        yield Task(id="start", title="Start the campaign", owners=(GAMESMASTER,), offers=(Start,), default=Start())


def forget(player: str, *rolls: dict[str, Any] | list[str]) -> None:
    for roll in rolls:
        if player in roll:
            roll.pop(player) if isinstance(roll, dict) else roll.remove(player)


def strike_off(context: Context[Any], player: str, *rolls: dict[str, Any] | list[str]) -> None:
    """From the muster, and from any other `rolls` of players."""
    forget(player, context.game.fleets, context.game.applicants, *rolls)


def contenders(campaign: Campaign[Any]) -> list[str]:
    """For rules under which nobody is knocked out."""
    return list(campaign.game.fleets)


def end_if_alone(context: Context[Any], out: Container[str] = ()) -> None:
    if context.campaign.status != "setup" and sum(player not in out for player in context.game.fleets) < FEWEST_PLAYERS:
        context.finish("last_player", "Only one player is left.", "CO-5")


def entered_rows(view: View[Any]) -> list[dict[str, Any]]:
    """The fleet that this seat entered before, as the rows of its form."""
    fleet = (view.game.fleets | view.game.applicants).get(view.me)
    rows: list[dict[str, Any]] = msgspec.to_builtins(list(fleet.models)) if fleet else []
    return rows


def on_show(view: View[Any], query: Mapping[str, str], players: Iterable[str]) -> tuple[str, tuple[Player, ...]]:
    """Whose force a page is about, if anyone's: the one asked for, or else the viewer's own. And all who have one."""
    owners = {player: view.players[player] for player in players}
    return next((who for who in (query.get("player"), view.me, *owners) if who in owners), ""), tuple(owners.values())
