"""What the gamesmaster sees the state's values called, and what an override may not make of them."""

from collections.abc import Iterator

from warroom.engine.glossary import Glossary
from warroom.engine.text import quoted
from warroom.rulesets.hex_conquest.rules.additions import AddUnit
from warroom.rulesets.hex_conquest.rules.state import HexConquest


def _impossibilities(game: HexConquest) -> Iterator[str]:
    world = game.world
    for home in world.homes.values():
        if home not in game.ground.capacity:
            yield f"{quoted(home)} is not the number of a sector that can be entered."
    if any(player not in world.homes for stack in world.stacks.values() for player in stack.forces):
        yield "Whoever holds a sector must be a player who has a home."
    for stack in world.stacks.values():
        allies = {guest.player for guest in stack.guests}.intersection(game.sides.allies(stack.owner))
        if len(allies) < len(stack.guests):
            yield "Only the holder's allies can stand in a sector with them, and each is listed once."


GLOSSARY = Glossary(
    words={
        "world": "The map",
        "stacks": "Held sectors",
        "guests": "Allies in it",
        "allied_assaults": "Allies who attack",
        "allied_defenders": "Allies who defend",
        "marches": "Opponents for a forced march",
        "next_routs": "Retreats to come",
        "reserves": "Off the map",
        "fleets": "Armies yet to deploy",
        "rate_points": "Points at full rate",
        "rate_models": "Models at full rate",
        "kind": "Type",
        "moved_in": "Last moved in turn",
    },
    usual=(("world", "stacks"), ("world", "reserves"), ("world", "homes"), ("world", "land", "objectives")),
    hidden=frozenset(
        {"behind", "progress", "rank", "orders_given", "generated_for", "maps_generated", "called_from", "to_ask"}
    ),
    minor=frozenset({"moved_in", "claimed_in", "held", "veterans"}),
    impossibilities=_impossibilities,
    additions=(AddUnit,),
)
