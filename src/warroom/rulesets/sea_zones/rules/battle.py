"""Deploying, and the game on the table (SZ-15, SZ-30)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import count, listed
from warroom.kit.damage import Damage, check_damage
from warroom.kit.reports import Void
from warroom.rulesets.sea_zones.rules.choosing_objectives import name_of
from warroom.rulesets.sea_zones.rules.control_points import if_outfaced
from warroom.rulesets.sea_zones.rules.encounters import call_off, of, refund_of, task, tasks_for, title
from warroom.rulesets.sea_zones.rules.ledger import spend_on
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones
from warroom.rulesets.sea_zones.rules.terrain import Drift
from warroom.rulesets.sea_zones.rules.view import SeaZonesView

EDGES = {
    "squadron": 'Move a squadron 6"',
    "cards": "Draw double STAR cards and keep half",
    "initiative": "An extra die for one initiative roll",
}


class EndsBy(Action, frozen=True, tag="ends_by"):
    label = "Agreed"
    by: Annotated[str, one_of("ends", "The game ends")] = "concession"
    amount: Annotated[Annotated[int, Meta(ge=1, le=999)] | None, about("How many minutes or turns", rule="SZ-15")] = (
        None
    )

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {
            "concession": "When someone concedes",
            "minutes": "At a time limit",
            "turns": "After a number of turns",
        }
        return {"ends": Choices(labels, lambda _: f"A game ends by {listed(labels, 'or')}.", "SZ-15")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        if self.by != "concession" and not self.amount:
            raise Refusal(f"Say how many {self.by} the game lasts.", "SZ-15")

    def apply(self, context: Context[SeaZones]) -> None:
        encounter, is_timed = of(context), self.by != "concession"
        encounter.ends_by = f"after {count(self.amount or 0, self.by[:-1])}" if is_timed else "when someone concedes"
        encounter.awaited = []
        context.log(f"{title(encounter, context.players)} ends {encounter.ends_by}.", "SZ-15")


def ends_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    yield Task(
        id=f"ends-{encounter.id}",
        title="What ends the game?",
        owners=tuple(encounter.sides),
        offers=(EndsBy,),
        default=EndsBy(),
        if_silent="It ends when someone concedes.",
        clock=f"ends-{encounter.id}",
        subject=encounter.id,
    )


def open_deployment(context: Context[SeaZones], encounter: Encounter) -> None:
    game = context.game
    encounter.ask("deploy", [side for side in encounter.sides if game.fleets[side].xp >= game.settings.deployment_xp])


class Deploy(Action, frozen=True, tag="deploy"):
    label = "Deploy"
    edge: Annotated[str, one_of("edges", "Edge")] = "none"

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        price = view.game.settings.deployment_xp
        labels = {"none": "Buy nothing"} | {edge: f"{text}: {price} XP" for edge, text in EDGES.items()}
        return {"edges": Choices(labels, lambda _: f"Choose one of {listed(labels, 'or')}.", "SZ-30")}

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = of(context)
        encounter.answered(context.player_id)
        if self.edge in EDGES:
            encounter.sides[context.player_id].edge = self.edge
            spend_on(
                context, encounter, context.player_id, context.game.settings.deployment_xp, EDGES[self.edge], "SZ-30"
            )
            context.log(f"{context.player} bought an edge. {EDGES[self.edge]}.", "SZ-30")


def deploy_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    return tasks_for(encounter.awaited, encounter, "Buy an edge?", Deploy(), "Nothing is bought.")


def commence(context: Context[SeaZones], encounter: Encounter) -> None:
    first = context.players[encounter.challenger]
    context.log(
        f"{title(encounter, context.players)} is ready for the table. {first} deploys and moves first.", "SZ-30"
    )
    encounter.ask("battle", list(encounter.sides))


def fielded_choices(view: SeaZonesView, subject: str) -> Choices:
    labels = {model.id: model.name for model in view.game.encounters[subject].fielded().values()}
    return Choices(labels, lambda _: "That model is not in this Encounter.", "SZ-31")


class Mark(Action, frozen=True, tag="mark"):
    """Notes one model's damage so far on the battle sheet, which every phone at the table shares."""

    label = "Mark damage"
    model: Annotated[str, one_of("fielded", "Model")]
    damage: Annotated[int, about("Damage so far", ge=0)] = 0
    prized: Annotated[bool, about("Taken as a prize")] = False

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"fielded": fielded_choices(view, subject)}

    def check(self, view: SeaZonesView, subject: str) -> None:
        check_damage([Damage(self.model, self.damage)], view.game.encounters[subject].fielded(), "SZ-31")

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).sheet[self.model] = Damage(self.model, self.damage, self.prized)


class GameOver(Action, frozen=True, tag="game_over"):
    """Secret objectives are shown once every player has said whether the game was played."""

    label = "The game is over"

    def apply(self, context: Context[SeaZones]) -> None:
        _say(context, True)


class NotPlayed(Action, frozen=True, tag="not_played"):
    """Silence says this too, unless damage on the battle sheet says otherwise."""

    label = "It will not be played"
    warning = "Say that this game has not been played, and will not be?"

    def apply(self, context: Context[SeaZones]) -> None:
        _say(context, context.by_default and of(context).has_damage)


def _say(context: Context[SeaZones], was_played: bool) -> None:
    side = of(context).sides[context.player_id]
    side.says_played = was_played
    side.was_silent = context.by_default
    of(context).answered(context.player_id)


class Ready(Action, frozen=True, tag="ready"):
    """In a play-off, a leader who is ready outfaces a rival who never is."""

    label = "I am ready to play"

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).sides[context.player_id].is_ready = True
        context.log(f"{context.player} is ready for the play-off.", "SZ-37")


class CallTime(Action, frozen=True, tag="call_time"):
    label = "It was played: open the report"
    warning = "Is the game really over? This shows everyone's secret objectives."

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = of(context)
        encounter.sides[encounter.challenger].says_played, encounter.awaited = True, []
        context.log(f"The gamesmaster says that {title(encounter, context.players)} has been played.", "CO-1")


def shirker(encounter: Encounter) -> str:
    """The rival, in a play-off for which only the leader has said that they are ready."""
    leader, rival, *_ = encounter.sides
    return rival if encounter.sides[leader].is_ready and not encounter.sides[rival].is_ready else ""


def _if_void(campaign: Campaign[SeaZones], encounter: Encounter) -> str:
    """What follows if nobody says that the game was played, as a clause."""
    if rival := shirker(encounter):
        return f"Encounter is void, and {if_outfaced(campaign.game, encounter.challenger, rival, campaign.players)}"
    return "Encounter is void"


def _if_silent(campaign: Campaign[SeaZones], encounter: Encounter) -> str:
    if encounter.has_damage or encounter.who_says(played=True):
        return "The game counts as played, and the report opens."
    return f"The {_if_void(campaign, encounter)}."


def _denial_warning(campaign: Campaign[SeaZones], encounter: Encounter, player: str) -> Caution:
    others = encounter.others(player)
    if set(others) & set(encounter.who_spoke(played=True)):
        outcome = "An opponent says that it was, so the report opens all the same"
    elif set(others) & set(encounter.who_says(played=True)):
        outcome = "The sheet has damage and an opponent has not agreed, so the report opens all the same"
    elif not set(others) & set(encounter.awaited):
        outcome = f"The {_if_void(campaign, encounter)}"
    elif encounter.has_damage:
        outcome = f"Everyone must agree, since the sheet has damage. Then the {_if_void(campaign, encounter)}"
    else:
        outcome = f"Unless an opponent says that it was played, the {_if_void(campaign, encounter)}"
    return Caution(NotPlayed, f"{NotPlayed.warning} {outcome}.")


def denial_tasks(campaign: Campaign[SeaZones], encounter: Encounter, player: str, warning: Caution) -> Iterator[Task]:
    """Tells a player who has yet to answer that an opponent says the game was not played."""
    names = [campaign.players[denier] for denier in encounter.who_spoke(played=False)]
    if names and player in encounter.awaited:
        verb = "says" if len(names) == 1 else "say"
        fate = "will not be played" if encounter.step == "battle" else "was not played"
        yield Task(
            id=f"unplayed-{encounter.id}-{encounter.step}-{player}",
            title=f"{listed(names)} {verb} that the game {fate}",
            owners=(player,),
            offers=(NotPlayed,),
            waits=False,
            is_request=True,
            subject=encounter.id,
            warnings=(warning,),
        )


def battle_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    name, subject, players = title(encounter, campaign.players), encounter.id, tuple(encounter.sides)
    if_silent = _if_silent(campaign, encounter)
    for player, side in encounter.sides.items():
        may_say_ready = encounter.is_play_off and not side.is_ready
        offers = (GameOver, Ready, NotPlayed) if may_say_ready else (GameOver, NotPlayed)
        warning = _denial_warning(campaign, encounter, player)
        yield task(encounter, player, f"Play {name}", offers, NotPlayed(), if_silent, warnings=(warning,))
        yield from denial_tasks(campaign, encounter, player, warning)
    yield Task(
        id=f"sheet-{subject}", title="Battle sheet", owners=players, offers=(Mark,), waits=False, subject=subject
    )
    if encounter.location.icebergs and not encounter.location.is_drift_owed:
        task_id = f"drift-{subject}-{encounter.location.drifts_wanted + 1}"
        yield Task(id=task_id, title="Iceberg drift", owners=players, offers=(Drift,), waits=False, subject=subject)
    yield Task(
        id=f"umpire-{subject}",
        title=name,
        owners=(GAMESMASTER,),
        offers=(CallTime, Void),
        waits=False,
        subject=subject,
        warnings=(Caution(Void, f"{Void.warning} {refund_of(encounter)}".strip()),),
    )


def end_game(context: Context[SeaZones], encounter: Encounter) -> None:
    if not encounter.who_says(played=True):
        call_off(context, encounter, "it was never played", shirker(encounter))
        return
    show_secrets(context, encounter)
    encounter.ask("report", list(encounter.sides))


def show_secrets(context: Context[SeaZones], encounter: Encounter) -> None:
    unseal_objectives(context.game, encounter)
    for player, side in encounter.sides.items():
        side.says_played = None
        names = listed(name_of(aim, encounter, context.players) for aim in side.secret) or "none"
        context.log(f"{context.players[player]} showed their secret objectives: {names}.", "SZ-14")


def unseal_objectives(game: SeaZones, encounter: Encounter) -> None:
    for player, side in encounter.sides.items():
        side.secret = game.secret_aims.pop(player, side.secret)


def never_reported(context: Context[SeaZones], encounter: Encounter) -> None:
    call_off(context, encounter, "nobody reported it")


ACTIONS: tuple[type[Action], ...] = (EndsBy, Deploy, Mark, GameOver, NotPlayed, Ready, CallTime)
