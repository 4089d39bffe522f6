"""A small invented catalogue, which a new campaign begins with."""

from warroom.rulesets.sector_war.rules.cards import Card, FactionStatus, Kind

SAMPLE_FACTIONS: dict[str, FactionStatus] = {
    "Meridian League": "major",
    "Ashen Throne": "major",
    "Rimward Clans": "minor",
    "Free Captains": "mercenary",
    "Old Hegemony": "historical",
}
# By faction: name, points and hull.
_SHIPS = {
    "Meridian League": (("Heron corvette", 42, 4), ("Kestrel frigate", 60, 5), ("Albatross cruiser", 105, 8)),
    "Ashen Throne": (("Ember raider", 45, 4), ("Cinder destroyer", 72, 6), ("Pyre battleship", 115, 11)),
    "Rimward Clans": (("Jackal cutter", 38, 3), ("Mammoth ark", 90, 9)),
    "Free Captains": (("Armed hauler", 25, 3),),
    "Old Hegemony": (("Relic dreadnought", 130, 12),),
}
# By faction: name, points, hull and Limit.
_SQUADRONS = {
    "Meridian League": (("Swift wing", 11, 4, None), ("Petrel bombers", 14, 6, None), ("Osprey guard", 18, 5, 3)),
    "Ashen Throne": (("Spark flight", 8, 3, None), ("Brand bombers", 12, 5, None), ("Halo lancers", 17, 4, 3)),
    "Rimward Clans": (("Scrap swarm", 9, 3, None),),
    "Free Captains": (("Hired guns", 15, 6, 2),),
}
# A character's name, the card's kind, its faction and its points.
_CHARACTERS: tuple[tuple[str, Kind, str, int], ...] = (
    ("Ilsa Marrow", "commander", "Meridian League", 30),
    ("Ilsa Marrow", "officer", "Meridian League", 7),
    ("Teo Vantry", "commander", "Meridian League", 22),
    ("Juniper Okoro", "squadron", "Meridian League", 20),
    ("Regent Sorrel", "commander", "Ashen Throne", 34),
    ("Regent Sorrel", "squadron", "Ashen Throne", 21),
    ("Dame Corvane", "commander", "Ashen Throne", 24),
    ("Mother Hask", "commander", "Rimward Clans", 20),
    ("Bram Tolliver", "squadron", "Ashen Throne", 24),
    ("Bram Tolliver", "squadron", "Meridian League", 25),
    ("Bram Tolliver", "officer", "Ashen Throne", 5),
    ("Sable Quill", "squadron", "Free Captains", 23),
    ("Doctor Fenn", "officer", "Free Captains", 6),
    ("Long Patience", "title", "Meridian League", 8),
    ("Last Word", "title", "Ashen Throne", 9),
)
_UPGRADES: tuple[tuple[str, Kind, int], ...] = (
    ("Line commodore", "commander", 15),
    ("Veteran navigator", "officer", 4),
    ("Old warhorse", "title", 3),
    ("Ablative plating", "modification", 8),
    ("Spinal lance", "modification", 10),
    ("Ranging array", "upgrade", 5),
    ("Decoy launchers", "upgrade", 7),
    ("Damage crews", "upgrade", 4),
)


def sample_cards() -> dict[str, Card]:
    """Gives the cards by id."""
    cards = []
    for faction, ships in _SHIPS.items():
        for name, points, hull in ships:
            cards.append(Card(name=name, kind="ship", faction=faction, points=points, hull=hull))
    for faction, squadrons in _SQUADRONS.items():
        for name, points, hull, limit in squadrons:
            cards.append(Card(name=name, kind="squadron", faction=faction, points=points, hull=hull, limit=limit))
    for name, kind, faction, points in _CHARACTERS:
        cards.append(Card(name=name, kind=kind, faction=faction, points=points, unique=name))
    for name, kind, points in _UPGRADES:
        cards.append(Card(name=name, kind=kind, points=points))
    return {f"c{number}": card for number, card in enumerate(cards, 1)}
