"""A neutral planet's natives: whether they resist or call for help (GX-3), and who plays them (GX-8)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task
from warroom.rulesets.galaxy.rules import battle_setup
from warroom.rulesets.galaxy.rules.conflicts import is_free, secret_task
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.rolls import passes
from warroom.rulesets.galaxy.rules.sides import audience
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


def react(context: Context[Galaxy], conflict: Conflict) -> None:
    planet, place = context.game.planets[conflict.location], context.game.chart.by_id[conflict.location]
    resists, workings = passes(context, planet.resists_on, f"resist {conflict.id}", "Natives resist", "GX-3")
    # Nobody is shown this roll, or the invader could tell the gamesmaster's false calls from true ones.
    conflict.calls_for_help, _ = passes(context, planet.calls_on, f"call {conflict.id}", "Natives call", "GX-3")
    attacker = context.players[conflict.attacker]
    if resists:
        conflict.stage = "stand_in"
        text = f"The natives of {place} resist {attacker}, so somebody must play them."
    else:
        conflict.stage, conflict.fate = "done", "occupied"
        text = f"{place} does not resist. {attacker} will occupy it with the results."
    brief(context, [conflict.attacker], text, "GX-8", *workings)


class Appoint(Action, frozen=True, tag="appoint"):
    label = "Choose a stand-in"
    stand_in: Annotated[str, one_of("free", "Who plays the natives", "These players have no game this turn.")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        labels = {player: str(view.players[player]) for player in view.game.free} | {GAMESMASTER: "I will"}
        return {"free": Choices(labels, lambda _: "A stand-in must have no game this turn.", "GX-8")}

    def apply(self, context: Context[Galaxy]) -> None:
        _take_part(context, context.game.conflicts[context.subject], self.stand_in)


class NameGuest(Action, frozen=True, tag="name_guest"):
    """Someone outside the campaign plays the natives. The gamesmaster sees the battle, and answers for them."""

    label = "Name a guest"
    name: Annotated[
        str,
        about(
            "The guest's name",
            "Anyone outside the campaign. The gamesmaster will see this battle, and confirms the result for them.",
            min_length=1,
            max_length=30,
        ),
    ]

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].guest = self.name
        _take_part(context, context.game.conflicts[context.subject], GAMESMASTER)


class AskAround(Action, frozen=True, tag="ask_around"):
    label = "Ask the free players"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.conflicts[context.subject].seeks_volunteer = True
        context.log("The gamesmaster asked the free players for a stand-in.", "GX-8", to=(GAMESMASTER,))


class NoStandIn(Action, frozen=True, tag="no_stand_in"):
    """From the invader, it only shows the invasion to the gamesmaster, or they could dodge a game at will."""

    label = "Nobody can be found"
    warning = "Give up on a stand-in? No game is played: the planet is left to defend itself, and may fall."

    def apply(self, context: Context[Galaxy]) -> None:
        conflict = context.game.conflicts[context.subject]
        if not context.by_default and not context.as_gamesmaster:
            conflict.is_referred = True
            text = f"{context.player} can find no stand-in for {context.game.chart.by_id[conflict.location]}."
            context.log(text, "GX-8", to=(context.player_id, GAMESMASTER))
            return
        conflict.stage, conflict.fate = "done", "undefended"
        place, who = (
            context.game.chart.by_id[conflict.location],
            "Time ran out" if context.by_default else "None was found",
        )
        text = f"{place} has no stand-in. {who}, so it rolls to defend itself with the results."
        brief(context, [conflict.attacker], text, "GX-8")


class StandIn(Action, frozen=True, tag="stand_in"):
    """Takes the first natives that need a player. Where, and against whom, is told only afterwards."""

    label = "I will play them"

    def apply(self, context: Context[Galaxy]) -> None:
        _take_part(context, _open_calls(context.campaign)[0], context.player_id)


class Decline(Action, frozen=True, tag="decline"):
    label = "Not this turn"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.not_standing_in.append(context.player_id)
        context.log(f"{context.player} will not stand in this turn.", "GX-8", to=(context.player_id,))


class StandDown(Action, frozen=True, tag="stand_down"):
    """The stand-in withdraws before a report is filed, and the natives need another."""

    label = "Withdraw as stand-in"
    warning = "Withdraw? Somebody else is sought to play the natives, with a new mission."

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        given_up = game.battles.pop(context.subject)
        stand_in = given_up.sides[1]
        if stand_in != GAMESMASTER:
            game.not_standing_in.append(stand_in)
        conflict = game.conflicts[context.subject]
        conflict.stage = "stand_in"
        conflict.opponent = ""
        conflict.guest = ""
        conflict.stand_downs += 1
        place = game.chart.by_id[conflict.location]
        text = f"The natives of {place} need another player, in place of {given_up.guest or context.names([stand_in])}."
        brief(context, audience(game, given_up), text, "GX-8")


def _take_part(context: Context[Galaxy], conflict: Conflict, seat: str) -> None:
    # No more is logged yet: a preview of this must not tell a volunteer whom they would fight.
    conflict.opponent = seat
    context.log(f"The natives will be played by {conflict.guest or context.names([seat])}.", "GX-8", to=(seat,))


def advance(context: Context[Galaxy], conflict: Conflict) -> None:
    if conflict.opponent:
        battle_setup.arrange(context, conflict, "natives")


def _open_calls(campaign: Campaign[Galaxy]) -> list[Conflict]:
    is_blind = not campaign.shows_all_to(GAMESMASTER)
    conflicts = campaign.game.conflicts.values()
    return [each for each in conflicts if each.stage == "stand_in" and (is_blind or each.seeks_volunteer)]


def tasks(campaign: Campaign[Galaxy], conflict: Conflict) -> Iterator[Task]:
    """A blind gamesmaster must not be asked unbidden, so the invader is awaited, however many players are free."""
    title, attacker = f"Natives at {campaign.game.chart.by_id[conflict.location]}", conflict.attacker
    common = {"if_silent": "No game is played, and the planet defends itself.", "subject": conflict.id}
    if campaign.shows_all_to(GAMESMASTER) or conflict.is_referred:
        offers = (Appoint, *(() if conflict in _open_calls(campaign) else (AskAround,)), NameGuest, NoStandIn)
        yield secret_task(f"appoint-{conflict.attempt}", title, (GAMESMASTER,), NoStandIn(), offers=offers, **common)
        task_id = f"natives-{conflict.attempt}"
        yield Task(
            id=task_id,
            title=title,
            owners=(attacker,),
            offers=(NameGuest,),
            waits=False,
            subject=conflict.id,
            secret=True,
        )
    else:
        referral = "Tell the gamesmaster? They are shown your invasion, and decide what becomes of it."
        yield secret_task(
            f"natives-{conflict.attempt}",
            title,
            (attacker,),
            NoStandIn(),
            offers=(NameGuest, NoStandIn),
            warnings=(Caution(NoStandIn, referral),),
            **common,
        )


def volunteer_task(campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
    """One question, however many planets resist."""
    game = campaign.game
    if player not in game.not_standing_in and _open_calls(campaign) and is_free(game, player):
        yield Task(
            id=f"volunteer-{game.turn}-{player}",
            title="Play the natives?",
            owners=(player,),
            offers=(StandIn, Decline),
            waits=False,
            is_request=player not in campaign.people.away,
            secret=True,
        )
