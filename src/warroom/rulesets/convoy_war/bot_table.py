"""What bots have in place of miniatures and a table: invented fleets, and a rough model of a battle."""

from random import Random

from warroom.rulesets.convoy_war.state import MOST_MODELS, Fielded, Model, NewModel, Size
from warroom.rulesets.convoy_war.view import Sight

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
_NAMES = """Adamant Albatross Anvil Ardent Aurora Basilisk Beacon Boreas Bulwark Cinder Comet Cormorant Corsair Curlew
Dauntless Ember Falchion Firebrand Fulmar Gale Gannet Granite Halberd Harrier Heron Ironside Javelin Kestrel Lantern
Lodestar Maelstrom Marlin Meridian Mistral Narwhal Nimbus Osprey Petrel Pike Plover Rampart Raven Resolute Sabre
Sentinel Skua Solstice Squall Stalwart Talon Tempest Tern Thistle Trident Valiant Vigil Warden Whimbrel Zenith Zephyr"""


def shipyard(points: int, random: Random) -> tuple[NewModel, ...]:
    """A balanced fleet of at most `points`."""
    names = _NAMES.split()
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


def fight(view: Sight, battle_id: str, random: Random, bold: bool) -> tuple[Fielded, ...]:
    """Each side deals damage in proportion to its strength and luck, and tends to finish what it has started."""
    rules = view.game.settings
    limit = rules.advised_most if bold else random.randint(rules.advised_least, rules.advised_most)
    forces = [_force(view.game.fleets[side].on_battle, limit, random) for side in view.game.battles[battle_id].sides]
    report = []
    for force, enemy in zip(forces, reversed(forces), strict=True):
        strength = sum(model.points * model.hull_left / model.hull for model in enemy)
        hits = round(strength / 25 * random.uniform(0.1, 0.9 if bold else 0.6))
        for model in force:
            damage = min(hits, model.hull_left, random.randint(0, model.hull + 2))
            hits -= damage
            report.append(Fielded(model.id, damage, prized=damage == model.hull_left and random.random() < 0.15))
    return tuple(report)


def _force(models: list[Model], limit: int, random: Random) -> list[Model]:
    force: list[Model] = []
    for model in random.sample(models, len(models)):
        if not force or model.points <= limit:
            force.append(model)
            limit -= model.points
    return force
