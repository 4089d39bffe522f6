"""The fleets that bots invent, and the battles that they make up."""

from random import Random

from warroom.engine.bots import BotStyle
from warroom.kit import lanchester
from warroom.kit.bot_table import SHIP_NAMES, force_of, strength, under_fire
from warroom.kit.damage import Damage
from warroom.kit.models import MOST_MODELS, Size
from warroom.rulesets.convoy_war.rules.state import NewModel
from warroom.rulesets.convoy_war.rules.view import ConvoyView

# Class, size, points, hull, submersible, and how many a 3,000-point fleet has.
_CLASSES: tuple[tuple[str, Size, int, int, bool, int], ...] = (
    ("Dreadnought", "massive", 300, 10, False, 1),
    ("Carrier", "massive", 230, 9, False, 1),
    ("Battleship", "large", 210, 8, False, 3),
    ("Airship", "large", 160, 7, False, 2),
    ("Cruiser", "medium", 100, 5, False, 6),
    ("Submarine", "medium", 90, 4, True, 2),
    ("Gunship", "medium", 80, 4, False, 3),
    ("Destroyer", "small", 50, 3, False, 6),
    ("Frigate", "small", 30, 2, False, 6),
)


def shipyard(points: int, random: Random) -> tuple[NewModel, ...]:
    """A balanced fleet of at most `points`."""
    names = SHIP_NAMES.copy()
    random.shuffle(names)
    pattern = [entry for entry in _CLASSES for _ in range(entry[-1])]
    models: list[NewModel] = []
    left = points
    while len(models) < MOST_MODELS and left >= pattern[-1][2]:
        random.shuffle(order := pattern.copy())
        for model_class, size, cost, hull, submersible, _ in order:
            cost += random.choice((-5, 0, 0, 5))
            if cost <= left and len(models) < MOST_MODELS:
                name = names[len(models) % len(names)]
                models.append(
                    NewModel(
                        name=name, model_class=model_class, size=size, points=cost, hull=hull, submersible=submersible
                    )
                )
                left -= cost
    models.sort(key=lambda model: -model.points)
    return tuple(models) or (NewModel(name=names[0], size="small", points=points, hull=2),)


def fight(view: ConvoyView, battle_id: str, random: Random, style: BotStyle) -> tuple[Damage, ...]:
    rules, sides = view.game.settings, view.game.battles[battle_id].sides
    limit = random.randint(*sorted((rules.advised_least, rules.advised_most)))
    forces = {side: force_of(view.game.fleets[side].on_battle, limit, random) for side in sides}
    losses = lanchester.fight({side: strength(force) for side, force in forces.items()}, style, random).losses
    return tuple(entry for side, force in forces.items() for entry in under_fire(force, losses[side], random))
