"""Terrain, conditions and terrain bids (SZ-12, SZ-13)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.encounters import of, roll_prefix, seal_answer, task, tasks_for, title
from warroom.rulesets.sea_zones.rules.ledger import spend_on
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Encounter, Location, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet

_POOR_SIGHT = "Flyers are obscured all game, and a target in range band 3 or 4 can be hit only indirectly."
# By the double that brings each: its name, and its effect on play.
CONDITIONS = {
    "weather": (
        "Severe weather",
        "Every weapon fires as if one range band less favourable: further for guns and torpedoes, nearer for rockets. "
        "Primary guns take their −1 only at a true range band 1.",
    ),
    "night": ("Night", _POOR_SIGHT),
    "reefs": ("Reefs", "The sea is open but for the reefs."),
    "icebergs": (
        "Icebergs",
        'Each is a small piece that drifts 2" as every turn ends. A surface or submerged model that meets one suffers '
        "2D6 attack dice.",
    ),
    "fog": ("Fogbound coast", _POOR_SIGHT),
    "coast": ("Dangerous coast", "Place the pieces first, and the reefs after them."),
}
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
TERRAIN_BIDS = {"move": 'Move a piece 6"', "add": "Add a piece", "remove": "Remove a piece"}


def in_words(location: Location) -> str:
    features = ((location.pieces, "piece"), (location.reefs, "reef"), (location.icebergs, "iceberg"))
    terrain = listed(count(number, noun) for number, noun in features if number) or "open sea"
    is_named = location.condition not in ("", "reefs", "icebergs")
    return f"{CONDITIONS[location.condition][0]}: {terrain}" if is_named else terrain.capitalize()


class RollTerrain(Action, frozen=True, tag="roll_terrain"):
    label = "Roll 2D6"

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).location.to_roll = True
        of(context).answered(context.player_id)


class OwnTerrain(Action, frozen=True, tag="own_terrain"):
    """The players used the game's own method, and give the count."""

    label = "Use the game's own method"
    pieces: Annotated[int, about("Pieces of terrain on the table", rule="SZ-12", ge=0, le=30)]

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).location.pieces = self.pieces
        of(context).answered(context.player_id)
        context.log(
            f"{context.player} set out {count(self.pieces, 'piece')} of terrain by the game's own method.", "SZ-12"
        )


class KeepIcebergs(Action, frozen=True, tag="keep_icebergs"):
    label = "Keep the icebergs"

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).answered(context.player_id)


def terrain_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.awaited:
        yield task(encounter, player, "Terrain", (RollTerrain, OwnTerrain), RollTerrain(), "2D6 are rolled.")


def iceberg_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    return tasks_for(
        encounter.awaited, encounter, "Icebergs, or roll again?", KeepIcebergs(), "They stay.", RollTerrain
    )


def settle_terrain(context: Context[SeaZones], encounter: Encounter) -> None:
    game = context.game
    if encounter.location.to_roll:
        encounter.location = _rolled(context, encounter)
        if encounter.location.icebergs and game.settings.is_central(encounter.zone):
            encounter.ask("icebergs", [encounter.challenger])
            return
    bidders = [
        side for side in encounter.sides if _bids(encounter.location, game.fleets[side].xp_to_spend, game.settings)
    ]
    encounter.ask("ground", bidders)


def _rolled(context: Context[SeaZones], encounter: Encounter) -> Location:
    rules, location = context.game.settings, Location(attempts=encounter.location.attempts + 1)
    purpose = f"{roll_prefix(encounter)}terrain/{location.attempts}"
    first, second = (context.dice.roll(f"{purpose}/{die}", label=f"Terrain, die {die}") for die in (1, 2))
    location.pieces = abs(first - second)
    terms = [Term("The difference" if location.pieces else "A double", str(location.pieces), "SZ-12", (first, second))]
    if first == second:
        location.condition = list(CONDITIONS)[first - 1]
        if pieces := {"fog": rules.fog_pieces, "coast": rules.coast_pieces}.get(location.condition):
            location.pieces = pieces
            terms.append(Term("Pieces of coast", f"+{pieces}", "SZ-12"))
        if location.condition in ("reefs", "icebergs", "coast"):
            is_coast = location.condition == "coast"
            face = context.dice.roll(f"{purpose}/hazards", 3 if is_coast else 6, "Hazards")
            hazards, kind = face + (not is_coast), "icebergs" if location.condition == "icebergs" else "reefs"
            setattr(location, kind, hazards)
            terms.append(Term(f"{'D3' if is_coast else 'D6+1'} {kind}", f"+{hazards}", "SZ-12", (face,)))
    working = Working("Terrain", location.features, tuple(terms))
    context.log(f"The sea for {title(encounter, context.players)}. {in_words(location)}.", "SZ-12", working)
    return location


def _prices(rules: HouseRules) -> dict[str, int]:
    return {"move": rules.move_piece_xp, "add": rules.add_piece_xp, "remove": rules.remove_piece_xp}


def _bids(location: Location, xp: int, rules: HouseRules) -> dict[str, int]:
    return {bid: price for bid, price in _prices(rules).items() if price <= xp and (location.features or bid == "add")}


class BidOnTerrain(Action, frozen=True, tag="bid_on_terrain"):
    label = "Seal a terrain bid"
    is_sealed = True
    change: Annotated[str, one_of("changes", "Change")] = "none"

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        xp = my_fleet(view).xp_to_spend
        bids = _bids(view.game.encounters[subject].location, xp, view.game.settings)
        labels = {"none": "Leave it as it is"} | {
            bid: f"{TERRAIN_BIDS[bid]}: {price} XP" for bid, price in bids.items()
        }
        why_not = f"With {xp} XP and this terrain, you can choose {listed(labels, 'or')}."
        return {"changes": Choices(labels, lambda _: why_not, "SZ-13")}

    def apply(self, context: Context[SeaZones]) -> None:
        receipt = TERRAIN_BIDS.get(self.change, "no change to the terrain").lower()
        seal_answer(context, context.game.sealed_terrain, self.change, "a terrain bid", receipt, "SZ-13")


def ground_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    return tasks_for(encounter.asked, encounter, "Bid on the terrain", BidOnTerrain(), "No bid is made.")


def reveal_terrain_bids(context: Context[SeaZones], encounter: Encounter) -> None:
    location = encounter.location
    for player in encounter.asked:
        bid = context.game.sealed_terrain.pop(player)
        # An earlier bid may have removed the last piece, and then this one is not paid.
        possible = _bids(location, context.game.fleets[player].xp_to_spend, context.game.settings)
        if bid not in possible:
            continue
        spend_on(context, encounter, player, possible[bid], TERRAIN_BIDS[bid].lower(), "SZ-13")
        encounter.sides[player].terrain_bid = bid
        if bid == "add":
            location.pieces += 1
        elif bid == "remove":
            kind = next(kind for kind in ("pieces", "reefs", "icebergs") if getattr(location, kind))
            setattr(location, kind, getattr(location, kind) - 1)
        context.log(f"{context.players[player]} paid {possible[bid]} XP to {TERRAIN_BIDS[bid].lower()}.", "SZ-13")
    encounter.ask("declare", [encounter.challenger] if context.game.settings.size(encounter.size).declared else [])


class Drift(Action, frozen=True, tag="drift"):
    label = "Roll the icebergs' drift"

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).location.drifts_wanted += 1


def roll_drift(context: Context[SeaZones], encounter: Encounter) -> None:
    location = encounter.location
    # With real dice, the game can end before its last drift is typed in.
    is_being_played = encounter.step == "battle" and encounter.awaited
    if is_being_played and location.is_drift_owed:
        location.drifts_rolled += 1
        purpose = f"{roll_prefix(encounter)}drift/{location.drifts_rolled}"
        location.drift = tuple(
            context.dice.roll(f"{purpose}/{iceberg + 1}", 8, f"Drift of iceberg {iceberg + 1}")
            for iceberg in range(location.icebergs)
        )
        terms = tuple(
            Term(f"Iceberg {n}", COMPASS[face - 1], "SZ-12", (face,)) for n, face in enumerate(location.drift, 1)
        )
        text = f"Icebergs drifted in {title(encounter, context.players)}, turn {location.drifts_rolled}."
        context.log(text, "SZ-12", Working("Icebergs", location.icebergs, terms))


ACTIONS: tuple[type[Action], ...] = (RollTerrain, OwnTerrain, KeepIcebergs, BidOnTerrain, Drift)
