"""Fleets at a neutral planet may fight each other for it (GX-9)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.tasks import Caution, Task
from warroom.rulesets.galaxy.rules import battle_setup
from warroom.rulesets.galaxy.rules.conflicts import secret_task
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.movement import if_backing_off
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


class Challenge(Action, frozen=True, tag="challenge"):
    label = "Challenge"
    rival: Annotated[str, one_of("rivals", "Whose fleet")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        labels = {rival: str(view.players[rival]) for rival in view.game.stands[view.me or ""].rivals}
        return {"rivals": Choices(labels, lambda _: "You can challenge only a fleet at the same planet.", "GX-9")}

    def apply(self, context: Context[Galaxy]) -> None:
        conflict = context.game.conflicts[context.subject]
        conflict.undeclared.remove(context.player_id)
        conflict.challenges.append((context.player_id, self.rival))
        text = f"{context.player} challenges {context.players[self.rival]} for {context.game.chart.by_id[conflict.location]}."  # noqa: E501
        brief(context, [context.player_id, self.rival], text, "GX-9")


class NoChallenge(Action, frozen=True, tag="no_challenge"):
    label = "Make no challenge"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].undeclared.remove(context.player_id)
        context.log(f"{context.player} makes no challenge.", "GX-9", to=(context.player_id,))


class Fight(Action, frozen=True, tag="fight"):
    label = "Fight for it"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].accepts_challenge = True


class BackOff(Action, frozen=True, tag="back_off"):
    label = "Back off"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].accepts_challenge = False


def advance(context: Context[Galaxy], conflict: Conflict) -> None:
    if conflict.accepts_challenge is not None:
        challenger, challenged = conflict.challenges[0]
        if conflict.accepts_challenge:
            _duel(context, conflict, challenger, challenged)
            return
        challengers = [one for one, other in conflict.challenges if other == challenged]
        brief(
            context,
            [*challengers, challenged],
            f"{context.players[challenged]} will back off rather than fight.",
            "GX-9",
        )
        conflict.accepts_challenge = None
        conflict.backing_off.append(challenged)
        conflict.rivals.remove(challenged)
        conflict.invaders.pop(challenged, None)
        conflict.invaders = dict.fromkeys(challengers, False) | conflict.invaders
        conflict.challenges = [pair for pair in conflict.challenges if challenged not in pair]
        conflict.undeclared = [each for each in conflict.undeclared if each != challenged and len(conflict.rivals) > 1]
    if not conflict.challenges and not conflict.undeclared:
        conflict.stage = "pressing"


def _duel(context: Context[Galaxy], conflict: Conflict, challenger: str, challenged: str) -> None:
    conflict.attacker, conflict.opponent = challenger, challenged
    text = f"Two other fleets fight for {context.game.chart.by_id[conflict.location]}. Wait, or pass on next move."
    brief(context, [player for player in conflict.rivals if player not in (challenger, challenged)], text, "GX-10")
    battle_setup.arrange(context, conflict, "duel")


def tasks(game: Galaxy, conflict: Conflict) -> Iterator[Task]:
    place = game.chart.by_id[conflict.location]
    for challenger, challenged in conflict.challenges[:1]:
        backing_off = if_backing_off(game, challenged)
        yield secret_task(
            f"challenged-{conflict.id}-{challenger}-{challenged}",
            f"A challenge at {place}",
            (challenged,),
            BackOff(),
            offers=(Fight, BackOff),
            warnings=(Caution(BackOff, f"Back off? {backing_off}"),),
            if_silent=backing_off,
            subject=conflict.id,
        )
    for player in conflict.undeclared:
        if not conflict.challenges or player != conflict.challenges[0][1]:
            yield secret_task(
                f"rivalry-{conflict.id}-{player}",
                f"Another fleet at {place}",
                (player,),
                NoChallenge(),
                offers=(Challenge, NoChallenge),
                if_silent="No challenge is made.",
                subject=conflict.id,
            )
