"""Fleets at a neutral planet may fight each other for it (GX-9). Allies there fight, or back off, together (GX-34)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.kit.lobby import forget
from warroom.rulesets.galaxy.rules import battle_setup
from warroom.rulesets.galaxy.rules.availability import allies_among, answering_challenge
from warroom.rulesets.galaxy.rules.events.conflicts import (
    ChallengeDeclined,
    ChallengeMade,
    NoChallengeMade,
    OthersBeganDuel,
)
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.retreats import if_backing_off
from warroom.rulesets.galaxy.rules.secret_tasks import in_secret
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


class Challenge(Action, frozen=True, tag="challenge"):
    label = "Challenge"
    rival: Annotated[str, one_of("rivals", "Whose fleet")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        labels = {rival: str(view.players[rival]) for rival in view.game.encounters[view.me or ""].rivals}

        def why_not(player: str) -> str:
            if player in view.sides.allies(view.me or ""):
                return "Allies never fight each other."
            return "You can challenge only a fleet at the same planet."

        return {"rivals": Choices(labels, why_not, "GX-9")}

    def apply(self, context: Context[Galaxy]) -> None:
        conflict = context.game.conflicts[context.subject]
        conflict.undeclared.remove(context.player_id)
        conflict.challenges.append((context.player_id, self.rival))
        place = context.game.place_name(conflict.location)
        challenge = ChallengeMade(context.player, context.players[self.rival], place)
        brief(context, [context.player_id, self.rival], challenge)


class NoChallenge(Action, frozen=True, tag="no_challenge"):
    label = "Make no challenge"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].undeclared.remove(context.player_id)
        context.emit(NoChallengeMade(context.player), to=(context.player_id,))


class Fight(Action, frozen=True, tag="fight"):
    label = "Fight for it"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].accepts_challenge = True


class BackOff(Action, frozen=True, tag="back_off"):
    label = "Back off"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].accepts_challenge = False


ACTIONS = (Challenge, NoChallenge, Fight, BackOff)


def advance(context: Context[Galaxy], conflict: Conflict) -> None:
    """Acts on the answer to the first challenge. Once no more can come, those who remain may invade."""
    if conflict.accepts_challenge:
        _begin_duel(context, conflict)
        return
    if conflict.accepts_challenge is False:
        _give_way(context, conflict)
    if not conflict.challenges and not conflict.undeclared:
        conflict.stage = "pressing"


def _begin_duel(context: Context[Galaxy], conflict: Conflict) -> None:
    duellists = conflict.challenges[0]
    conflict.attacker, conflict.opponent = duellists
    conflict.allies = [ally for each in duellists for ally in allies_among(context.game, each, conflict.rivals)]
    bystanders = [player for player in conflict.rivals if player not in conflict.players]
    brief(context, bystanders, OthersBeganDuel(context.game.place_name(conflict.location)))
    battle_setup.arrange(context, conflict, "duel")


def _give_way(context: Context[Galaxy], conflict: Conflict) -> None:
    """Takes the challenged fleet out of the conflict. Its challengers may invade, even with no orders to."""
    game = context.game
    leaving = answering_challenge(game, conflict)
    challengers = [challenger for challenger, rival in conflict.challenges if rival in leaving]
    challenged, *allies = context.people(leaving)
    brief(context, [*challengers, *leaving], ChallengeDeclined(challenged, tuple(allies)))
    for player in leaving:
        conflict.backing_off.append(player)
        drop_rival(game, conflict, player)
    conflict.invaders = dict.fromkeys(challengers, False) | conflict.invaders


def drop_rival(game: Galaxy, conflict: Conflict, player: str) -> None:
    """Takes a fleet out of those that may fight for a planet, with every challenge by it or to it."""
    if conflict.challenges and player in conflict.challenges[0]:
        conflict.accepts_challenge = None
    conflict.challenges = [pair for pair in conflict.challenges if player not in pair]
    forget(player, conflict.rivals, conflict.invaders, conflict.undeclared)
    if not game.sides.have_foes(conflict.rivals):
        conflict.undeclared = []


def tasks(game: Galaxy, conflict: Conflict) -> Iterator[Task]:
    answering = answering_challenge(game, conflict)
    if answering:
        yield in_secret(_answering_task(game, conflict, answering))
    for player in conflict.undeclared:
        if player not in answering:
            yield in_secret(_declaring_task(game, conflict, player))


def _answering_task(game: Galaxy, conflict: Conflict, answering: list[str]) -> Task:
    challenger, challenged = conflict.challenges[0]
    has_allies = len(answering) > 1
    backing_off = "Each of the side's fleets there backs off." if has_allies else if_backing_off(game, challenged)
    return Task(
        key=TaskKey("challenged", subject=f"{conflict.id}-{challenger}", player=challenged),
        title=f"A challenge at {game.place_name(conflict.location)}",
        owners=tuple(answering),
        offers=(Fight, BackOff),
        default=BackOff(),
        warnings=(Caution(BackOff, f"Back off? {backing_off}"),),
        if_silent=backing_off,
        subject=conflict.id,
    )


def _declaring_task(game: Galaxy, conflict: Conflict, player: str) -> Task:
    return Task(
        key=TaskKey("rivalry", subject=conflict.id, player=player),
        title=f"Another fleet at {game.place_name(conflict.location)}",
        owners=(player,),
        offers=(Challenge, NoChallenge),
        default=NoChallenge(),
        if_silent="No challenge is made.",
        subject=conflict.id,
    )
