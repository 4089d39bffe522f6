"""Putting players in order by D10."""

from warroom.engine.step import Step
from warroom.engine.working import Term, Working
from warroom.rulesets.hex_conquest.state import HexConquest


def in_dice_order(
    step: Step[HexConquest], players: list[str], purpose: str, rule: str
) -> tuple[tuple[str, ...], Working]:
    """Highest first. Those who tie roll again among themselves."""
    faces: dict[str, tuple[int, ...]] = dict.fromkeys(players, ())
    tied = players
    while tied:
        for player in tied:
            faces[player] += (step.dice.roll(f"{purpose} {player} throw {len(faces[player]) + 1}", 10),)
        tied = [player for player in tied if sum(faces[other] == faces[player] for other in tied) > 1]
    order = tuple(sorted(players, key=faces.__getitem__, reverse=True))
    terms = tuple(Term(str(step.players[player]), str(faces[player][0]), rule, faces[player]) for player in order)
    return order, Working("Highest D10", faces[order[0]][0] if order else 0, terms)
