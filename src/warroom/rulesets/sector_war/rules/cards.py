"""What can be bought: the catalogue's cards and their factions (AR-4, AR-5), and bonus cards (AR-25)."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.text import count
from warroom.rulesets.sector_war.rules.settings import MOST_POINTS, HouseRules

Kind = Literal["ship", "squadron", "commander", "officer", "title", "modification", "upgrade"]
KINDS: tuple[Kind, ...] = get_args(Kind)
UPGRADES = KINDS[2:]
MOST_HULL = 40
Standing = Literal["major", "minor", "mercenary", "historical"]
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
    name: CardName
    kind: CardKind
    faction: CardFaction = ""
    points: Points
    hull: Hull = None
    unique: UniqueName = ""
    limit: Limit = None

    def __str__(self) -> str:
        return f"{self.name} ({self.kind})" if self.unique else self.name


class Faction(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("Name", aliases=("faction",), min_length=1, max_length=40)]
    standing: Annotated[Standing, about("Standing", options=get_args(Standing))]


class Bonus(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str, about("Name", aliases=("card",), min_length=1, max_length=30)]
    text: Annotated[str, about("Text", max_length=200)] = ""
    effect: Annotated[Effect, about("Effect", options=get_args(Effect))]
    cp: Annotated[int, about("CP", aliases=("cost",), ge=0, le=999)]
    amount: Annotated[Annotated[int, Meta(ge=1, le=9999)] | None, about("Amount")] = None
    copies: Annotated[Annotated[int, Meta(ge=0, le=99)] | None, about("Copies a player")] = None
    returns: Annotated[bool, about("Goes back to the pool")] = False


USUAL_COPIES = 2
BONUSES = (
    Bonus(name="Forced march", effect="march", cp=3, amount=2),
    Bonus(name="Field repairs", effect="repair", cp=3, amount=2),
    Bonus(name="Dry dock", effect="overhaul", cp=4),
    Bonus(name="War bonds", effect="credits", cp=6, amount=100),
    Bonus(name="Local allies", effect="allies", cp=8),
    Bonus(name="Narrow escape", effect="escape", cp=10),
    Bonus(name="Forward base", effect="depot", cp=12),
)


def what_it_does(bonus: Bonus) -> str:
    amount = bonus.amount or 0
    effect = {
        "march": f"One fleet may move {count(amount, 'lane')} next turn, stopping at an enemy.",
        "repair": f"Remove {bonus.amount} damage from each ship of one fleet.",
        "overhaul": "Fully repair one fleet at a depot of yours.",
        "credits": f"Gain {count(amount, 'credit')}.",
        "allies": "Open one minor faction to you.",
        "escape": "A destroyed character can be bought again.",
        "depot": "Build a depot in a system of yours.",
        "text": "",
    }[bonus.effect]
    return " ".join(filter(None, (effect, bonus.text, "It then goes back to the pool." * bonus.returns)))


def is_for_hire(standing: Standing | None, rules: HouseRules) -> bool:
    """Whether anyone may buy from it. A card with no faction has no standing."""
    return standing in (None, "mercenary") or (standing == "minor" and rules.minor_factions == "mercenaries")


def is_playable(standing: Standing, rules: HouseRules) -> bool:
    return standing == "major" or {
        "minor": rules.minor_factions == "played",
        "historical": rules.other_eras == "on",
    }.get(standing, False)
