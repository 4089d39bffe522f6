"""The two tables of objectives (SZ-16 to SZ-29): how each is achieved, and what it earns."""

from collections.abc import Callable
from dataclasses import dataclass

from warroom.rulesets.sea_zones.rules.settings import HouseRules


@dataclass(frozen=True)
class Objective:
    name: str
    rule: str
    # How it is achieved on the table.
    how: str
    reward: Callable[[HouseRules], str]
    # Whether the report has to ask if it was achieved, since the losses do not show it.
    is_claimed: bool = False
    is_for_challenger: bool = False

    def explain(self, rules: HouseRules) -> str:
        return f"{self.how} {self.reward(rules)}"


# Each table is in the order of its die.
SECRET = {
    "photographic_recon": Objective(
        "Photographic Recon",
        "SZ-16",
        "A model other than a Tiny Flyer gives up its shooting to photograph the nearest enemy in range band 1. Roll "
        "as for gunnery, with no cards: it needs the target's damage rating, and must then survive the game.",
        lambda rules: f"You gain {rules.photo_xp} XP.",
        is_claimed=True,
    ),
    "kill_commodore": Objective(
        "Kill Commodore",
        "SZ-17",
        "Sink or take the ship that carries the enemy commodore.",
        lambda rules: f"You score {rules.commodore_percent}% of the limit, and they lose {rules.commodore_xp} XP.",
    ),
    "eliminate_frigates": Objective(
        "Eliminate Frigates",
        "SZ-18",
        "Leave nothing of one enemy frigate squadron, by sinking or capture.",
        lambda rules: f"Those of it that you destroyed score {rules.frigates_percent}%.",
    ),
    "destroy_airships": Objective(
        "Destroy Airships",
        "SZ-19",
        "Bring down enemy airships that are medium or bigger.",
        lambda rules: f"Each scores {rules.airships_percent}%.",
    ),
    "air_superiority": Objective(
        "Air Superiority",
        "SZ-20",
        "Finish with Tiny Flyers on the table while the enemy has none.",
        lambda rules: f"You score {rules.flyer_vp} VP for each of yours, and they lose {rules.flyers_xp} XP.",
    ),
    "hit_and_run": Objective(
        "Hit and Run",
        "SZ-21",
        "Sail small or medium models off the edge behind the enemy's deployment zone.",
        lambda rules: (
            f"They lose {rules.run_small_xp} XP for each small one and {rules.run_medium_xp} for each medium."
        ),
    ),
    "capture_code_book": Objective(
        "Capture Code Book",
        "SZ-22",
        "Take a prize that is medium or bigger, and bring it to your deployment zone or hold it to the end.",
        lambda rules: f"One such prize scores {rules.code_book_percent}%, and you gain {rules.code_book_xp} XP.",
    ),
    "control_center": Objective(
        "Control Center",
        "SZ-23",
        'When the game ends, only you have unbroken models within 12" of the middle of the table.',
        lambda rules: (
            f"You score {rules.center_percent}% of the enemy points sunk or taken, and gain {rules.center_xp} XP."
        ),
        is_claimed=True,
    ),
}
DECLARED = {
    "victory_at_sea": Objective(
        "Victory at Sea",
        "SZ-24",
        "Sink enemy models; prizes and damage do not count.",
        lambda rules: f"You score a further {rules.victory_percent}% of their points.",
    ),
    "capture_terrain": Objective(
        "Capture Terrain",
        "SZ-25",
        "Mark a piece of terrain within 12\" of the middle. End the game with assault points on it, and no enemy's.",
        lambda rules: f"You score {rules.terrain_percent}% of the limit, and gain {rules.terrain_xp} XP.",
        is_claimed=True,
    ),
    "breakthrough": Objective(
        "Breakthrough",
        "SZ-26",
        "Take large or massive models across the enemy's deployment zone and off the table, still afloat.",
        lambda rules: f"Each scores {rules.breakthrough_percent}% of the limit.",
    ),
    "supply_convoy": Objective(
        "Supply Convoy",
        "SZ-27",
        "Transports start within 8\" of a corner on your side, and leave by the far corner on the enemy's. They sail "
        "and defend like cruisers, unarmed, with 1 assault point each.",
        lambda rules: (
            f"You gain {rules.transport_xp} XP for each that gets out. The enemy scores "
            f"{rules.transport_destroyed_vp} VP for sinking one and {rules.transport_prized_vp} for taking one."
        ),
        is_for_challenger=True,
    ),
    "base_assault": Objective(
        "Base Assault",
        "SZ-28",
        "The challenger names either side to hold a bunker or airfield as part of its force; the other attacks it.",
        lambda rules: (
            f"Its attacker scores {rules.base_destroyed_percent}% of its points for destroying it, or "
            f"{rules.base_prized_percent}% for capturing it."
        ),
        is_for_challenger=True,
    ),
    "port_blockade": Objective(
        "Port Blockade",
        "SZ-29",
        "Win the Encounter, by any margin.",
        lambda rules: "The enemy loses the blockade XP for its size.",
        is_for_challenger=True,
    ),
}
OBJECTIVES = SECRET | DECLARED
