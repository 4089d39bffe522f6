"""The conflicts phase: finding who has business where once the fleets have moved, and leading each through it.

Each location goes through its stages by itself. A player waits only on those they have met, so neither the tasks that
they get, nor when they get them, say anything of conflicts elsewhere (GX-23).
"""

from collections import defaultdict
from collections.abc import Iterator

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.kit.phases import Phase
from warroom.rulesets.galaxy.rules import battle_setup, challenges, invasion, natives, skirmishes
from warroom.rulesets.galaxy.rules.events.conflicts import ArrivedAtUnfinishedBattle, PlanetThreatened
from warroom.rulesets.galaxy.rules.knowledge import CONFLICTS, brief, moment, note_contact
from warroom.rulesets.galaxy.rules.movement import Voyage, is_barred
from warroom.rulesets.galaxy.rules.state import Conflict, Contact, Galaxy


class ConflictsPhase(Phase[Galaxy]):
    name = "conflicts"
    step = "Conflicts"
    is_scheduled = True
    decisions_before_games = 2
    actions = (*challenges.ACTIONS, *invasion.ACTIONS, *natives.ACTIONS)
    reasons_over = {"volunteer": "the natives have a player, or you now have a game"}

    def tasks(self, campaign: Campaign[Galaxy]) -> Iterator[Task]:
        game = campaign.game
        for conflict in game.conflicts.values():
            if conflict.stage == "rivalry":
                yield from challenges.tasks(game, conflict)
            elif conflict.stage == "pressing":
                yield from invasion.pressing_tasks(game, conflict)
            elif conflict.stage == "stand_in":
                yield from natives.stand_in_tasks(campaign, conflict)
        yield from invasion.defence_tasks(campaign)

    def free_tasks(self, campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
        return natives.volunteer_tasks(campaign, player)

    def advance(self, context: Context[Galaxy]) -> None:
        conflicts = context.game.conflicts.values()
        for conflict in conflicts:
            if conflict.stage == "rivalry":
                challenges.advance(context, conflict)
        # Invaders go before owners, everywhere, since an owner's choice hangs on what their own fleet is doing.
        for conflict in conflicts:
            if conflict.stage == "pressing":
                invasion.choose_attacker(context, conflict)
            if conflict.stage == "stand_in" and conflict.opponent:
                battle_setup.arrange(context, conflict, "natives")
        for conflict in conflicts:
            if conflict.owner and conflict.invaders and conflict.stage != "pressing":
                invasion.meet_attack(context, conflict)
        skirmishes.pair_free_players(context)

    def is_over(self, game: Galaxy) -> bool:
        return all(conflict.stage == "done" for conflict in game.conflicts.values())


def open_conflicts(context: Context[Galaxy], voyages: dict[str, Voyage]) -> None:
    """Opens a conflict wherever a fleet may now fight, unless a battle from an earlier turn goes on there."""
    game = context.game
    game.not_defending = []
    game.not_standing_in = []
    unfinished = {conflict.location: conflict for conflict in game.conflicts.values()}
    voyages_by_location: defaultdict[str, dict[str, Voyage]] = defaultdict(dict)
    for player, voyage in voyages.items():
        voyages_by_location[game.fleets[player].location][player] = voyage
    for location in sorted(voyages_by_location, key=int):
        present = voyages_by_location[location]
        if location in unfinished:
            bystanders = [player for player in present if player not in unfinished[location].players]
            brief(context, bystanders, ArrivedAtUnfinishedBattle(game.place_name(location)))
        elif conflict := _conflict_at(context, location, present):
            game.conflicts[conflict.id] = conflict
            if conflict.owner:
                _warn_owner(context, conflict)


def _conflict_at(context: Context[Galaxy], location: str, present: dict[str, Voyage]) -> Conflict | None:
    game = context.game
    owner = game.planets[location].owner
    conflict = Conflict(f"{game.turn}-{location}", location, owner, "pressing")
    if owner:
        hostile = [player for player in present if game.sides.are_foes(player, owner)]
    else:
        # Rebels attack only players' planets (GX-30).
        hostile = [player for player in present if game.fleets[player].status != "rebel"]
    for player in hostile:
        voyage = present[player]
        is_halted = not voyage.has_backed_off and is_barred(context, player, location)
        if is_halted or voyage.was_stopped_short or voyage.orders.invade:
            conflict.invaders[player] = voyage.orders.invade and not voyage.was_stopped_short
        if is_halted:
            conflict.halted.append(player)
    if not owner and game.sides.have_foes(hostile):
        conflict.stage = "rivalry"
        conflict.rivals = hostile
        conflict.undeclared = list(hostile)
    return conflict if conflict.invaders or conflict.rivals else None


def _warn_owner(context: Context[Galaxy], conflict: Conflict) -> None:
    game = context.game
    for invader in conflict.invaders:
        note_contact(game, conflict.owner, invader, Contact(moment(game, CONFLICTS), conflict.location))
    owner = context.players[conflict.owner]
    threat = PlanetThreatened(owner, game.place_name(conflict.location), context.people(conflict.invaders))
    brief(context, game.friends_of(conflict.owner), threat)
