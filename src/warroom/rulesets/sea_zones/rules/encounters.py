"""What the steps of an Encounter share: their tasks' shape, and the two ways out."""

from collections.abc import Iterator, Mapping
from typing import Any

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.records import EVERYONE
from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.sea_zones.rules.ledger import post
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones

RESULT = "result"
PLAY_OFF = "Play-off"


def of(context: Context[SeaZones]) -> Encounter:
    return context.game.encounters[context.subject]


def title(encounter: Encounter, players: Mapping[str, Player]) -> str:
    invited = encounter.awaited if encounter.step == "invited" else []
    return " v ".join(str(players[player]) for player in (*encounter.sides, *invited))


def kind_of(encounter: Encounter) -> str:
    return PLAY_OFF if encounter.is_play_off else kind_for_size(encounter.size)


def kind_for_size(size: str) -> str:
    return f"{size.capitalize()} Encounter"


def roll_prefix(encounter: Encounter) -> str:
    """How the purpose of every roll for this Encounter begins."""
    return f"encounter {encounter.id}/"


def task(
    encounter: Encounter,
    player: str,
    what: str,
    offers: tuple[type[Action], ...],
    default: Action,
    if_silent: str,
    **more: Any,
) -> Task:
    """One player's part in the present step. Once they have answered, it no longer waits."""
    step = f"{encounter.step}-{encounter.id}"
    details = {"offers": offers, "default": default, "if_silent": if_silent, "subject": encounter.id, **more}
    return next(sealed_tasks(step, what, [player], () if player in encounter.awaited else (player,), **details))


def tasks_for(
    players: list[str], encounter: Encounter, what: str, default: Action, if_silent: str, *more: type[Action]
) -> Iterator[Task]:
    """The default's own kind of action is offered after any others."""
    return (task(encounter, player, what, (*more, type(default)), default, if_silent) for player in players)


def seal_answer(
    context: Context[SeaZones], sealed: dict[str, Any], choice: object, what: str, receipt: str, rule: str
) -> None:
    seal(context, sealed, choice, what=what, receipt=f"{context.player}: {receipt}.", rule=rule)
    of(context).answered(context.player_id)


def close(context: Context[SeaZones], encounter: Encounter) -> None:
    game = context.game
    del game.encounters[encounter.id]
    # Until it is accepted, its challenger's secrets are those of some other Encounter; after its report, anyone's are.
    if len(encounter.sides) > 1 and encounter.step != "control":
        forget_secrets(game, encounter)


def forget_secrets(game: SeaZones, encounter: Encounter) -> None:
    for player in encounter.sides:
        for secrets in (game.sealed_bids, game.sealed_forces, game.sealed_terrain, game.sealed_aims, game.secret_aims):
            secrets.pop(player, None)


def record_result(context: Context[SeaZones], encounter: Encounter, name: str, result: str) -> None:
    summary = {"title": name, "kind": kind_of(encounter), "zone": encounter.zone, "result": result, "at": context.now}
    context.record(RESULT, EVERYONE, int(encounter.id), summary)


def refund_of(encounter: Encounter) -> str:
    """What is said of the fees and bids of a void Encounter, if it has any."""
    return "All XP spent on it is returned." if any(side.paid for side in encounter.sides.values()) else ""


def call_off(context: Context[SeaZones], encounter: Encounter, why: str, shirker: str = "") -> None:
    """Returns all XP spent on it (SZ-9). In a play-off, the `shirker` stops counting against the leader (SZ-37)."""
    name = " v ".join(str(context.players[player]) for player in dict.fromkeys((*encounter.sides, *encounter.asked)))
    for player, side in encounter.sides.items():
        post(context, player, f"Encounter {encounter.id}: returned", "SZ-9", xp=side.paid)
    context.log(f"{name} is off: {why}. {refund_of(encounter)}".strip(), "SZ-9")
    record_result(context, encounter, name, f"off: {why}")
    close(context, encounter)
    if encounter.is_play_off and shirker not in ("", encounter.challenger):
        outface(context, encounter.challenger, shirker)


def outface(context: Context[SeaZones], leader: str, rival: str) -> None:
    context.game.fleets[leader].outfaced.append(rival)
    context.log(
        f"{context.players[rival]} no longer stands between {context.players[leader]} and victory.", "SZ-37", loud=True
    )
