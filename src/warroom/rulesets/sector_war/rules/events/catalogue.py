"""Changes to what can be bought."""

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed, sentence
from warroom.rulesets.sector_war.rules.cards import CardCount, Faction

# More cards than this are counted, and not named.
MOST_NAMED = 3


def _some_cards(names: tuple[str, ...]) -> str:
    return listed(names) if 0 < len(names) <= MOST_NAMED else count(len(names), "card")


def _new_factions(factions: tuple[str, ...]) -> str:
    return f" New major factions: {listed(factions)}." if factions else ""


class CardsAdded(Event, frozen=True, tag="sector.cards_added"):
    rule = "AR-3"
    by: Player
    cards: tuple[str, ...]
    new_factions: tuple[str, ...] = ()

    def words(self) -> str:
        added = f"{self.by} entered {_some_cards(self.cards)} in the catalogue."
        return sentence(added) + _new_factions(self.new_factions)


class CardEdited(Event, frozen=True, tag="sector.card_edited"):
    rule = "AR-3"
    card: str
    new_factions: tuple[str, ...] = ()

    def words(self) -> str:
        return f"The gamesmaster changed {self.card} in the catalogue.{_new_factions(self.new_factions)}"


class CardsRemoved(Event, frozen=True, tag="sector.cards_removed"):
    rule = "AR-3"
    cards: tuple[CardCount, ...]

    def words(self) -> str:
        total = sum(card.copies for card in self.cards)
        removed = listed(self.cards) if 0 < total <= MOST_NAMED else count(total, "card")
        return f"The gamesmaster removed {removed} from the catalogue."


class FactionsEdited(Event, frozen=True, tag="sector.factions_edited"):
    rule = "AR-4"
    factions: tuple[Faction, ...]

    def words(self) -> str:
        return f"The factions are now {listed(f'{faction.name} ({faction.standing})' for faction in self.factions)}."


class BonusesEdited(Event, frozen=True, tag="sector.bonuses_edited"):
    rule = "AR-25"

    def words(self) -> str:
        return "The gamesmaster edited the bonus cards."
