"""What bots have in place of miniatures and a table: names for ships, and a rough model of a battle."""

from collections.abc import Iterable, Sequence
from random import Random

from warroom.kit.damage import Damage
from warroom.kit.models import V, Vessel

SHIP_NAMES = """
Adamant Albatross Anvil Ardent Aurora Basilisk Beacon Boreas Bulwark Cinder Comet Cormorant Corsair Curlew
Dauntless Ember Falchion Firebrand Fulmar Gale Gannet Granite Halberd Harrier Heron Ironside Javelin Kestrel
Lantern Lodestar Maelstrom Marlin Meridian Mistral Narwhal Nimbus Osprey Petrel Pike Plover Rampart Raven Resolute
Sabre Sentinel Skua Solstice Squall Stalwart Talon Tempest Tern Thistle Trident Valiant Vigil Warden Whimbrel
Zenith Zephyr
""".split()


def force_of(models: Sequence[V], limit: int, random: Random) -> list[V]:
    """As many as fit, and one in any case."""
    force: list[V] = []
    for model in random.sample(models, len(models)):
        if not force or model.points <= limit:
            force.append(model)
            limit -= model.points
    return force


def strength(force: Iterable[Vessel]) -> float:
    return sum(model.points * model.hull_left / model.hull for model in force)


def under_fire(force: Sequence[Vessel], share: float, random: Random) -> list[Damage]:
    """It loses about that share of its hull, to an enemy who tends to finish what they have started."""
    hits = round(share * sum(model.hull_left for model in force))
    entries = []
    for model in force:
        damage = min(hits, model.hull_left, random.randint(0, 2 * model.hull))
        hits -= damage
        entries.append(Damage(model.id, damage, prized=damage == model.hull_left and random.random() < 0.15))
    return entries
