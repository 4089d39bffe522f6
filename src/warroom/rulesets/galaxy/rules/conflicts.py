"""Who has business where once the fleets have moved, and who is free.

Each location goes through its stages by itself. A player waits only on those they have met, so neither the tasks that
they get, nor when they get them, say anything of conflicts elsewhere (GX-23).
"""

from typing import Any

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.tasks import Task, veil
from warroom.rulesets.galaxy.rules.knowledge import CONFLICTS, brief, fleets_in_words, moment
from warroom.rulesets.galaxy.rules.movement import Arrival, is_barred
from warroom.rulesets.galaxy.rules.sides import with_proxy
from warroom.rulesets.galaxy.rules.state import Conflict, Contact, Galaxy

# Two, so that a blind gamesmaster can pass over a silent player without calling off everyone's games.
DECISIONS = veil("secret", "Secret decisions", "Silent players get their defaults, and filed reports are accepted.")
GAMES = veil(
    "games",
    "Games not yet reported",
    "They all count as never played. Attackers back off, unless they alone were ready: then the planet defends itself.",
)
_UNDECIDED = ("rivalry", "pressing")


def secret_task(task_id: str, title: str, owners: tuple[str, ...], default: Action, **more: Any) -> Task:
    """Each has a clock of its own, since a shared deadline would betray when somebody else's task began."""
    return Task(id=task_id, title=title, owners=owners, default=default, clock=task_id, secret=True, **more)


def open_all(context: Context[Galaxy], arrivals: dict[str, Arrival]) -> None:
    game = context.game
    game.not_defending, game.not_standing_in = [], []
    unfinished = {conflict.location: conflict for conflict in game.conflicts.values()}
    present: dict[str, dict[str, Arrival]] = {}
    for player, arrival in arrivals.items():
        present.setdefault(game.fleets[player].location, {})[player] = arrival
    for location in sorted(present, key=int):
        if location in unfinished:
            later = [
                player for player in present[location] if player not in game.battles[unfinished[location].id].sides
            ]
            text = f"{game.chart.by_id[location]} is still being fought over. Other fleets wait, or pass on next move."
            brief(context, later, text, "GX-10")
        elif conflict := _conflict_at(context, location, present[location]):
            game.conflicts[conflict.id] = conflict
            _warn_owner(context, conflict)


def _conflict_at(context: Context[Galaxy], location: str, present: dict[str, Arrival]) -> Conflict | None:
    game, owner = context.game, context.game.planets[location].owner
    conflict = Conflict(f"{game.turn}-{location}", location, owner, "pressing")
    # Rebels attack only players' planets (GX-30).
    hostile = [player for player in present if player != owner and (owner or game.fleets[player].status != "rebel")]
    for player in hostile:
        arrival = present[player]
        is_halted = not arrival.has_backed_off and is_barred(context, player, location)
        if is_halted or arrival.is_short or arrival.orders.invade:
            conflict.invaders[player] = arrival.orders.invade and not arrival.is_short
        if is_halted:
            conflict.halted.append(player)
    if not owner and len(hostile) > 1:
        conflict.stage, conflict.rivals, conflict.undeclared = "rivalry", hostile, list(hostile)
    return conflict if conflict.invaders or conflict.rivals else None


def _warn_owner(context: Context[Galaxy], conflict: Conflict) -> None:
    if conflict.owner:
        game, invaders = context.game, list(conflict.invaders)
        contact = Contact(moment(game, CONFLICTS), conflict.location)
        game.fleets[conflict.owner].contacts.update(dict.fromkeys(invaders, contact))
        place, owner = game.chart.by_id[conflict.location], context.players[conflict.owner]
        brief(
            context, [conflict.owner], f"{fleets_in_words(context, invaders)} may attack {owner} at {place}.", "GX-11"
        )


def threats_to(game: Galaxy, player: str) -> list[Conflict]:
    """This turn's, whatever has become of them."""
    return [conflict for conflict in game.conflicts.values() if conflict.owner == player and conflict.invaders]


def is_undecided(game: Galaxy, player: str) -> bool:
    """Whether their own fleet may yet fight. Until that is known, they learn nothing of what others have sealed."""
    return any(
        player in conflict.invaders or (conflict.stage == "rivalry" and player in conflict.rivals)
        for conflict in game.conflicts.values()
        if conflict.stage in _UNDECIDED
    )


def cannot_defend(game: Galaxy, player: str) -> bool:
    """They are attacking, have their one battle, or have said that they will not (GX-11)."""
    new = (conflict for conflict in game.conflicts.values() if not conflict.is_carried_over)
    return player in game.not_defending or any(player in (conflict.attacker, conflict.opponent) for conflict in new)


def governor_against_invaders(game: Galaxy, owner: str) -> str:
    """The owner's governor, if they have one who is not among this turn's invaders."""
    invaders = [player for conflict in threats_to(game, owner) for player in conflict.invaders]
    return next(iter(with_proxy(game, owner, invaders)[1:]), "")


def defending_proxy(game: Galaxy, owner: str) -> str:
    """Whoever may choose the owner's defence for them just now. They must have given their own sealed answer."""
    governor = governor_against_invaders(game, owner)
    return "" if is_undecided(game, governor) else governor


def is_free(game: Galaxy, player: str) -> bool:
    """Whether they have no game this turn, and none can come to them (GX-8)."""
    for conflict in game.conflicts.values():
        is_open = conflict.stage != "done" or conflict.fate == "fought"
        if is_open and player in (conflict.attacker, conflict.opponent):
            return False
        if conflict.stage in (*_UNDECIDED, "defence") and conflict.owner == player and not cannot_defend(game, player):
            return False
    return not is_undecided(game, player)
