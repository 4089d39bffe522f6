"""What bots have in place of miniatures and a table: names for ships, and a rough model of a battle."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from warroom.kit.damage import Damage
from warroom.kit.models import MOST_MODELS, Size, V, Vessel, points_of
from warroom.kit.rosters import D

SHIP_NAMES = """
Adamant Albatross Anvil Ardent Aurora Basilisk Beacon Boreas Bulwark Cinder Comet Cormorant Corsair Curlew
Dauntless Ember Falchion Firebrand Fulmar Gale Gannet Granite Halberd Harrier Heron Ironside Javelin Kestrel
Lantern Lodestar Maelstrom Marlin Meridian Mistral Narwhal Nimbus Osprey Petrel Pike Plover Rampart Raven Resolute
Sabre Sentinel Skua Solstice Squall Stalwart Talon Tempest Tern Thistle Trident Valiant Vigil Warden Whimbrel
Zenith Zephyr
""".split()


class ShipClass(NamedTuple):
    name: str
    size: Size
    points: int
    hull: int
    # How many a balanced fleet of 3,000 points has.
    usual: int


_SHIP_CLASSES = (
    ShipClass("Dreadnought", "massive", 300, 10, 1),
    ShipClass("Carrier", "massive", 230, 9, 1),
    ShipClass("Battleship", "large", 210, 8, 3),
    ShipClass("Airship", "large", 160, 7, 2),
    ShipClass("Cruiser", "medium", 100, 5, 6),
    ShipClass("Submarine", "medium", 90, 4, 2),
    ShipClass("Gunship", "medium", 80, 4, 3),
    ShipClass("Destroyer", "small", 50, 3, 6),
    ShipClass("Frigate", "small", 30, 2, 6),
)


def balanced_fleet(points: int, design: type[D], random: Random) -> list[D]:
    """Invents a fleet of at most `points`, dearest model first."""
    names = SHIP_NAMES.copy()
    random.shuffle(names)
    pattern = [ship for ship in _SHIP_CLASSES for _ in range(ship.usual)]
    models: list[D] = []
    left = points
    while len(models) < MOST_MODELS and left >= _SHIP_CLASSES[-1].points:
        order = pattern.copy()
        random.shuffle(order)
        for ship in order:
            cost = ship.points + random.choice((-5, 0, 0, 5))
            if cost <= left and len(models) < MOST_MODELS:
                name = names[len(models) % len(names)]
                models.append(design(name=name, model_class=ship.name, size=ship.size, points=cost, hull=ship.hull))
                left -= cost
    models.sort(key=lambda model: -model.points)
    return models or [design(name=names[0], size="small", points=points, hull=2)]


def force_of(models: Sequence[V], limit: int, random: Random) -> list[V]:
    """Picks as many models as fit, and one in any case."""
    force: list[V] = []
    for model in random.sample(models, len(models)):
        if not force or model.points <= limit:
            force.append(model)
            limit -= model.points
    return force


def joint_force(fleets: Sequence[Sequence[V]], limit: int, random: Random) -> list[V]:
    """Picks one force from allies' fleets. Each has an equal share of the points that those before have left."""
    force: list[V] = []
    for index, models in enumerate(fleets):
        force += force_of(models, (limit - points_of(force)) // (len(fleets) - index), random)
    # The enemy's fire falls on the first models, and must not favour one ally.
    return random.sample(force, len(force)) if len(fleets) > 1 else force


def strength(force: Iterable[Vessel]) -> float:
    return sum(model.points * model.hull_left / model.hull for model in force)


def under_fire(force: Sequence[Vessel], share: float, random: Random) -> list[Damage]:
    """Makes a force lose about that share of its hull, to an enemy who tends to finish what they have started."""
    hits = round(share * sum(model.hull_left for model in force))
    entries = []
    for model in force:
        damage = min(hits, model.hull_left, random.randint(0, 2 * model.hull))
        hits -= damage
        entries.append(Damage(model.id, damage, prized=damage == model.hull_left and random.random() < 0.15))
    return entries
