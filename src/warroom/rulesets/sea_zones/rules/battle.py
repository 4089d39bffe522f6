"""The game on the table, until each player has said whether it was played (SZ-9, SZ-14, SZ-37)."""

from collections.abc import Iterator

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.text import listed
from warroom.kit.confirmation import Void
from warroom.rulesets.sea_zones.rules.asking import encounter_of, step_task, take_answer
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark, sheet_task
from warroom.rulesets.sea_zones.rules.closing import blame_for_shirking, call_off, with_refund_note
from warroom.rulesets.sea_zones.rules.events.battle import GameCalledPlayed, ReadyForPlayOff, SecretObjectivesShown
from warroom.rulesets.sea_zones.rules.names import name_aims, title_of
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones
from warroom.rulesets.sea_zones.rules.terrain import drift_tasks
from warroom.rulesets.sea_zones.rules.victory import cost_of_shirking


class GameOver(Action, frozen=True, tag="game_over"):
    """Secret objectives are shown once every player has said whether the game was played."""

    label = "The game is over"

    def apply(self, context: Context[SeaZones]) -> None:
        _say(context, was_played=True)


class NotPlayed(Action, frozen=True, tag="not_played"):
    """Silence says this too, unless damage on the battle sheet says otherwise."""

    label = "It will not be played"
    warning = "Say that this game has not been played, and will not be?"

    def apply(self, context: Context[SeaZones]) -> None:
        _say(context, was_played=context.by_default and encounter_of(context).has_damage)


def _say(context: Context[SeaZones], *, was_played: bool) -> None:
    party = take_answer(context).parties[context.player_id]
    party.says_played = was_played
    party.was_silent = context.by_default


class Ready(Action, frozen=True, tag="ready"):
    """If a play-off is never played and only its leader was ready, the rival no longer counts against them."""

    label = "I am ready to play"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter_of(context).parties[context.player_id].is_ready = True
        context.emit(ReadyForPlayOff(context.player))


class CallTime(Action, frozen=True, tag="call_time"):
    label = "It was played: open the report"
    warning = "Is the game really over? This shows everyone's secret objectives."

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = encounter_of(context)
        encounter.parties[encounter.challenger].says_played = True
        encounter.awaited = []
        context.emit(GameCalledPlayed(context.people(encounter.parties), encounter.is_in_pairs))


ACTIONS: tuple[type[Action], ...] = (Mark, GameOver, NotPlayed, Ready, CallTime)


def _is_only_the_leader_ready(encounter: Encounter) -> bool:
    return encounter.parties[encounter.challenger].is_ready and not encounter.parties[encounter.rival].is_ready


def battle_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    title = title_of(encounter, campaign.players)
    if_void = _if_void(campaign, encounter)
    if encounter.has_damage or encounter.who_says(played=True):
        if_silent = "The game counts as played, and the report opens."
    else:
        if_silent = f"The {if_void}."
    for player, party in encounter.parties.items():
        may_say_ready = encounter.is_play_off and not party.is_ready
        warning = Caution(NotPlayed, f"{NotPlayed.warning} {_if_denied(encounter, player, if_void)}")
        yield step_task(
            encounter,
            player,
            f"Play {title}",
            offers=(GameOver, Ready, NotPlayed) if may_say_ready else (GameOver, NotPlayed),
            default=NotPlayed(),
            if_silent=if_silent,
            warnings=(warning,),
        )
        yield from denial_tasks(campaign, encounter, player, warning)
    yield sheet_task(encounter)
    yield from drift_tasks(encounter)
    yield Task(
        key=TaskKey("umpire", subject=encounter.id),
        title=title,
        owners=(GAMESMASTER,),
        offers=(CallTime, Void),
        waits=False,
        subject=encounter.id,
        warnings=(Caution(Void, with_refund_note(Void.warning, encounter)),),
    )


def _if_void(campaign: Campaign[SeaZones], encounter: Encounter) -> str:
    """Says what happens if nobody says that the game was played, as a clause to follow "the"."""
    if _is_only_the_leader_ready(encounter):
        return f"Encounter is void, and {cost_of_shirking(campaign, encounter.challenger, encounter.rival)}"
    return "Encounter is void"


def _if_denied(encounter: Encounter, player: str, if_void: str) -> str:
    """Says what happens if this player says that the game was not played."""
    others = set(encounter.others(player))
    another = "another player" if encounter.pairs else "an opponent"
    if others.intersection(encounter.who_spoke(played=True)):
        return f"{another.capitalize()} says that it was, so the report opens all the same."
    if others.intersection(encounter.who_says(played=True)):
        return f"The sheet has damage and {another} has not agreed, so the report opens all the same."
    if others.isdisjoint(encounter.awaited):
        return f"The {if_void}."
    if encounter.has_damage:
        return f"Everyone must agree, since the sheet has damage. Then the {if_void}."
    return f"Unless {another} says that it was played, the {if_void}."


def denial_tasks(campaign: Campaign[SeaZones], encounter: Encounter, player: str, warning: Caution) -> Iterator[Task]:
    """Tells a player who has yet to answer that an opponent says the game was not played."""
    deniers = [campaign.players[denier] for denier in encounter.who_spoke(played=False)]
    if not deniers or player not in encounter.awaited:
        return
    verb = "says" if len(deniers) == 1 else "say"
    fate = "will not be played" if encounter.step == "battle" else "was not played"
    yield Task(
        key=TaskKey("unplayed", subject=f"{encounter.id}-{encounter.step}", player=player),
        title=f"{listed(deniers)} {verb} that the game {fate}",
        owners=(player,),
        offers=(NotPlayed,),
        waits=False,
        is_request=True,
        subject=encounter.id,
        warnings=(warning,),
    )


def end_game(context: Context[SeaZones], encounter: Encounter) -> None:
    """Shows the secret objectives if anyone says that the game was played, and otherwise calls it off."""
    if not encounter.who_says(played=True):
        call_off(context, encounter, "never_played")
        if _is_only_the_leader_ready(encounter):
            blame_for_shirking(context, encounter, encounter.rival)
        return
    unseal_objectives(context.game, encounter)
    for player, party in encounter.parties.items():
        # Each may deny the game afresh while its report is awaited.
        party.says_played = None
        objectives = name_aims(party.secret, encounter, context.players)
        context.emit(SecretObjectivesShown(context.players[player], objectives))


def unseal_objectives(game: SeaZones, encounter: Encounter) -> None:
    for player, party in encounter.parties.items():
        party.secret = game.secret_aims.pop(player, party.secret)
