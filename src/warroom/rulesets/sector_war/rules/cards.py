"""What can be bought: the catalogue's cards and their factions (AR-4, AR-5), and bonus cards (AR-25)."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.text import count
from warroom.rulesets.sector_war.rules.settings import MOST_POINTS, HouseRules

Kind = Literal["ship", "squadron", "commander", "officer", "title", "modification", "upgrade"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# The kinds of card that go on a ship.
UPGRADES: tuple[Kind, ...] = ("commander", "officer", "title", "modification", "upgrade")
MOST_HULL = 40
FactionStatus = Literal["major", "minor", "mercenary", "historical"]
Effect = Literal["march", "repair", "overhaul", "credits", "allies", "escape", "depot", "text"]

CardName = Annotated[str, about("Name", aliases=("card",), min_length=1, max_length=50)]
CardKind = Annotated[Kind, about("Kind", aliases=("type",), options=KINDS)]
CardFaction = Annotated[str, about("Faction", "Leave it empty if anyone may buy it.", max_length=40)]
Points = Annotated[int, about("Points", aliases=("pts", "cost"), ge=0, le=MOST_POINTS)]
Hull = Annotated[Annotated[int, Meta(ge=1, le=MOST_HULL)] | None, about("Hull", "A ship needs one.", aliases=("hp",))]
UniqueName = Annotated[
    str, about("Unique name", "All of a character's cards have the same.", aliases=("unique",), max_length=50)
]
Limit = Annotated[Annotated[int, Meta(ge=1, le=99)] | None, about("Limit", "For a squadron.")]


class Card(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True, gc=False):
    """An entry of the catalogue."""

    name: CardName
    kind: CardKind
    faction: CardFaction = ""
    points: Points
    hull: Hull = None
    # The character whose card it is, if any.
    unique: UniqueName = ""
    limit: Limit = None

    def __str__(self) -> str:
        # A character's cards usually share a name, and only their kinds tell them apart.
        return f"{self.name} ({self.kind})" if self.unique else self.name

    def particulars(self) -> str:
        """Describes all of it but its name and points, such as "ship · Ashen Throne · hull 4"."""
        parts: list[str] = [self.kind]
        if self.faction:
            parts.append(self.faction)
        if self.hull:
            parts.append(f"hull {self.hull}")
        if self.limit:
            parts.append(f"Limit {self.limit}")
        if self.unique:
            parts.append("unique" if self.unique == self.name else f"unique: {self.unique}")
        return " · ".join(parts)


class CardCount(Struct, frozen=True, omit_defaults=True):
    """Some copies of one card, as an event names them."""

    name: str
    copies: int = 1
    # Given only for a character's card.
    kind: Kind | None = None

    @property
    def is_unique(self) -> bool:
        return self.kind is not None

    def __str__(self) -> str:
        name = f"{self.name} ({self.kind})" if self.kind else self.name
        return f"{self.copies}× {name}" if self.copies > 1 else name


def tally(cards: Iterable[Card]) -> tuple[CardCount, ...]:
    """Counts the copies of each card, in the order in which they first appear."""
    copies = Counter((card.name, card.kind if card.unique else None) for card in cards)
    return tuple(CardCount(name, number, kind) for (name, kind), number in copies.items())


class Faction(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("Name", aliases=("faction",), min_length=1, max_length=40)]
    standing: Annotated[FactionStatus, about("Standing", options=get_args(FactionStatus))]


def is_for_hire(status: FactionStatus | None, rules: HouseRules) -> bool:
    """Says whether anyone may buy the cards of such a faction. A card with no faction has the status None."""
    if status == "minor":
        return rules.minor_factions == "mercenaries"
    return status in (None, "mercenary")


def is_playable(status: FactionStatus, rules: HouseRules) -> bool:
    if status == "minor":
        return rules.minor_factions == "played"
    if status == "historical":
        return rules.other_eras == "on"
    return status == "major"


class Bonus(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A bonus card."""

    name: Annotated[str, about("Name", aliases=("card",), min_length=1, max_length=30)]
    text: Annotated[str, about("Text", max_length=200)] = ""
    effect: Annotated[Effect, about("Effect", options=get_args(Effect))]
    cp: Annotated[int, about("CP", aliases=("cost",), ge=0, le=999)]
    amount: Annotated[Annotated[int, Meta(ge=1, le=9999)] | None, about("Amount")] = None
    copies: Annotated[Annotated[int, Meta(ge=0, le=99)] | None, about("Copies a player")] = None
    returns: Annotated[bool, about("Goes back to the pool")] = False

    def what_it_does(self) -> str:
        amount = self.amount or 0
        effects = {
            "march": f"One fleet may move {count(amount, 'lane')} next turn, stopping at an enemy.",
            "repair": f"Remove {amount} damage from each ship of one fleet.",
            "overhaul": "Fully repair one fleet at a depot of yours.",
            "credits": f"Gain {count(amount, 'credit')}.",
            "allies": "Open one minor faction to you.",
            "escape": "A destroyed character can be bought again.",
            "depot": "Build a depot in a system of yours.",
            "text": "",
        }
        sentences = [effects[self.effect], self.text]
        if self.returns:
            sentences.append("It then goes back to the pool.")
        return " ".join(filter(None, sentences))


# The copies of a bonus card that the pool has for each player, unless the card says otherwise.
USUAL_COPIES = 2
STARTING_BONUSES = (
    Bonus(name="Forced march", effect="march", cp=3, amount=2),
    Bonus(name="Field repairs", effect="repair", cp=3, amount=2),
    Bonus(name="Dry dock", effect="overhaul", cp=4),
    Bonus(name="War bonds", effect="credits", cp=6, amount=100),
    Bonus(name="Local allies", effect="allies", cp=8),
    Bonus(name="Narrow escape", effect="escape", cp=10),
    Bonus(name="Forward base", effect="depot", cp=12),
)
