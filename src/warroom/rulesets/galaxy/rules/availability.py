"""Who can still attack, defend or stand in this turn, given that a player fights one battle (GX-8, GX-11)."""

from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy

# The stages in which a conflict waits for a fleet or an owner to decide something.
DECIDING = ("rivalry", "pressing", "defence")


def threats_to(game: Galaxy, player: str) -> list[Conflict]:
    """Lists this turn's invasions of the player's planets and their allies', whatever has become of them."""
    friends = game.sides.team(player)
    return [conflict for conflict in game.conflicts.values() if conflict.owner in friends and conflict.invaders]


def is_undecided(game: Galaxy, player: str) -> bool:
    """Whether the player's own fleet may yet fight."""
    return bool(_open_questions(game, player))


def _open_questions(game: Galaxy, player: str) -> list[Conflict]:
    """Lists the conflicts in which it is not yet known whether the player's fleet fights."""
    return [
        conflict
        for conflict in game.conflicts.values()
        if (conflict.stage == "rivalry" and player in conflict.rivals)
        or (conflict.stage in ("rivalry", "pressing") and player in conflict.invaders)
    ]


def is_side_undecided(game: Galaxy, player: str) -> bool:
    """Whether the player's fleet or an ally's may yet fight. Until then, none of them learns of invaders' answers."""
    return any(is_undecided(game, friend) for friend in game.sides.team(player))


def waits_for_an_ally(game: Galaxy, player: str) -> bool:
    """Whether the player's answer must rest, since their side is under threat and an ally has yet to answer (GX-33).

    Otherwise the game that it led to could be against the side's own invader, and show that they had not pressed on.
    """
    if not threats_to(game, player):
        return False
    allies = game.sides.allies(player)
    return any(ally not in conflict.pressing for ally in allies for conflict in _open_questions(game, ally))


def cannot_defend(game: Galaxy, player: str) -> bool:
    """Whether the player is attacking, has their one battle, or has said that they will defend nothing."""
    if player in game.not_defending:
        return True
    return any(player in conflict.players for conflict in game.conflicts.values() if not conflict.is_carried_over)


def possible_defenders(game: Galaxy, owner: str) -> list[str]:
    """Lists those of an owner and their allies who can still meet an attack (GX-34)."""
    friends = [friend for friend in game.friends_of(owner) if game.fleets[friend].status != "out"]
    return [friend for friend in friends if not cannot_defend(game, friend)]


def governor_against_invaders(game: Galaxy, owner: str) -> str:
    """Gives the owner's governor, if they have one who is not among this turn's invaders."""
    invaders = [player for conflict in threats_to(game, owner) for player in conflict.invaders]
    return game.governor_of(owner, invaders)


def defending_governor(game: Galaxy, owner: str) -> str:
    """Gives the governor who may choose the owner's defence just now. Their own fleet's business comes first."""
    governor = governor_against_invaders(game, owner)
    return "" if is_undecided(game, governor) else governor


def may_yet_fight(game: Galaxy, player: str) -> bool:
    """Whether, for all that the player's side knows, an answer that is still to come could give them a battle."""
    if is_undecided(game, player):
        return True
    if any(conflict.stage == "defence" and player in conflict.players for conflict in game.conflicts.values()):
        return True
    is_threatened = any(threat.stage in DECIDING or not threat.is_owner_told for threat in threats_to(game, player))
    return is_threatened and not cannot_defend(game, player)


def is_free(game: Galaxy, player: str) -> bool:
    """Whether the player has no game this turn, and none can come to them."""
    for conflict in game.conflicts.values():
        is_or_was_a_game = conflict.stage != "done" or conflict.fate == "fought"
        if is_or_was_a_game and player in conflict.players:
            return False
    return not may_yet_fight(game, player)


def first_to_arrive(game: Galaxy, players: list[str]) -> list[str]:
    """Picks the fleets that came earliest to where they all are. One of those makes the attack (GX-10)."""
    earliest = min(game.fleets[player].arrived for player in players)
    return [player for player in players if game.fleets[player].arrived == earliest]


def allies_among(game: Galaxy, player: str, others: list[str]) -> list[str]:
    return [other for other in others if other != player and game.sides.are_friends(player, other)]


def answering_challenge(game: Galaxy, conflict: Conflict) -> list[str]:
    """Lists the player whose challenge is to be answered next, if any, and then their allies at the planet."""
    if not conflict.challenges:
        return []
    _, challenged = conflict.challenges[0]
    return [challenged, *allies_among(game, challenged, conflict.rivals)]
