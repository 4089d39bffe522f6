"""Who can still attack, defend or stand in this turn, given that a player fights one battle (GX-8, GX-11)."""

from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy


def threats_to(game: Galaxy, player: str) -> list[Conflict]:
    """Lists this turn's invasions of the player's planets, whatever has become of them."""
    return [conflict for conflict in game.conflicts.values() if conflict.owner == player and conflict.invaders]


def is_undecided(game: Galaxy, player: str) -> bool:
    """Whether the player's own fleet may yet fight. Until that is known, they learn nothing of others' answers."""
    for conflict in game.conflicts.values():
        if conflict.stage == "rivalry" and player in conflict.rivals:
            return True
        if conflict.stage in ("rivalry", "pressing") and player in conflict.invaders:
            return True
    return False


def cannot_defend(game: Galaxy, player: str) -> bool:
    """Whether the player is attacking, has their one battle, or has said that they will defend nothing."""
    if player in game.not_defending:
        return True
    this_turns = (conflict for conflict in game.conflicts.values() if not conflict.is_carried_over)
    return any(player in (conflict.attacker, conflict.opponent) for conflict in this_turns)


def governor_against_invaders(game: Galaxy, owner: str) -> str:
    """Gives the owner's governor, if they have one who is not among this turn's invaders."""
    invaders = [player for conflict in threats_to(game, owner) for player in conflict.invaders]
    return game.governor_of(owner, invaders)


def defending_governor(game: Galaxy, owner: str) -> str:
    """Gives the governor who may choose the owner's defence just now. Their own fleet's business comes first."""
    governor = governor_against_invaders(game, owner)
    return "" if is_undecided(game, governor) else governor


def is_free(game: Galaxy, player: str) -> bool:
    """Whether the player has no game this turn, and none can come to them."""
    for conflict in game.conflicts.values():
        is_or_was_a_game = conflict.stage != "done" or conflict.fate == "fought"
        if is_or_was_a_game and player in (conflict.attacker, conflict.opponent):
            return False
        may_need_defending = conflict.owner == player and conflict.stage in ("rivalry", "pressing", "defence")
        if may_need_defending and not cannot_defend(game, player):
            return False
    return not is_undecided(game, player)


def first_to_arrive(game: Galaxy, players: list[str]) -> list[str]:
    """Picks the fleets that came earliest to where they all are. One of those makes the attack (GX-10)."""
    earliest = min(game.fleets[player].arrived for player in players)
    return [player for player in players if game.fleets[player].arrived == earliest]
