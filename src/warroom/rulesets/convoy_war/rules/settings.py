"""Every number in the rules, as a house rule."""

from collections.abc import Container
from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec import Meta

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Settings
from warroom.kit.house_rules import number
from warroom.kit.models import Size, size_band

_fleets = partial(number, "Fleets")
_raids = partial(number, "Raids")
_battles = partial(number, "Battles")
_repairs = partial(number, "Repairs")
_reinforcements = partial(number, "Reinforcements")
_ending = partial(number, "The end")


class HouseRules(Settings, frozen=True, kw_only=True):
    FIXED = ("decisive_vp", "marginal_vp")

    fleet_points: Annotated[int, _fleets("Points in a starting fleet", "CW-1", 1, 100_000)] = 3000
    convoy_smalls: Annotated[int, _fleets("Small models in a convoy", "CW-5", 1, 12)] = 3
    raid_mediums: Annotated[int, _fleets("Medium models in a raiding squadron", "CW-6", 1, 12)] = 2
    raid_larges: Annotated[int, _fleets("Large models in a raiding squadron", "CW-6", 1, 12)] = 1

    raid_hit_on: Annotated[int, _raids("Raiders hit on", "CW-7", 1, 6)] = 4
    raid_heavy_on: Annotated[int, _raids("Raiders hit hard and roll again on", "CW-7", 2, 6)] = 6
    convoy_hit_on: Annotated[int, _raids("Convoys hit on", "CW-8", 1, 6)] = 4
    convoy_heavy_on: Annotated[int, _raids("Convoys hit hard on", "CW-8", 2, 6)] = 6
    plain_hits: Annotated[int, _raids("Hits for a plain hit", "CW-7", 0, 9)] = 1
    heavy_hits: Annotated[int, _raids("Hits for a hard hit", "CW-7", 0, 9)] = 2
    submersible_hits: Annotated[int, _raids("Extra hits for submersibles", "CW-7", 0, 9)] = 1

    advised_least: Annotated[int, _battles("Smallest advised force", "CW-10", 0, 100_000)] = 500
    advised_most: Annotated[int, _battles("Largest advised force", "CW-10", 0, 100_000)] = 1000
    ratio_cap_percent: Annotated[int, _battles("Most that uneven forces scale a score (%)", "CW-11", 100, 10_000)] = 200
    decisive_percent: Annotated[int, _battles("Decisive score, as % of the loser's", "CW-12", 100, 10_000)] = 200
    decisive_vp: Annotated[int, _battles("Victory Points for a decisive win", "CW-12", 0, 99)] = 2
    marginal_vp: Annotated[int, _battles("Victory Points for a marginal win", "CW-12", 0, 99)] = 1

    turn_rp: Annotated[int, _repairs("Resource Points (RP) each turn", "CW-14", 0, 999)] = 6
    decisive_rp: Annotated[int, _repairs("RP for a decisive win", "CW-14", 0, 999)] = 2
    marginal_rp: Annotated[int, _repairs("RP for a marginal win", "CW-14", 0, 999)] = 1
    prize_percent: Annotated[int, _repairs("RP for prizes, as % of their hull", "CW-14", 0, 999)] = 50
    least_rp: Annotated[int, _repairs("Fewest RP in a turn", "CW-14", 0, 999)] = 1
    saved_rp: Annotated[int, _repairs("Most RP saved", "CW-16", 0, 999)] = 6
    repair_costs: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=999)], ...],
        about("RP to repair 1, 2, 3… hull", rule="CW-15", group="Repairs", min_length=1, max_length=6),
    ] = (1, 3, 5)

    reinforce_below: Annotated[int, _reinforcements("Fleets roll below this many points", "CW-17", 0, 100_000)] = 1500
    reinforce_on: Annotated[int, _reinforcements("Help arrives on", "CW-17", 1, 6)] = 6
    reinforce_smalls: Annotated[int, _reinforcements("Small models for the first success", "CW-17", 0, 12)] = 3
    reinforce_mediums: Annotated[int, _reinforcements("Medium models for the second", "CW-17", 0, 12)] = 2
    reinforce_larges: Annotated[int, _reinforcements("Large models for the third", "CW-17", 0, 12)] = 1

    vote_from_turn: Annotated[int, _ending("First turn with a vote to end", "CW-18", 1, 99)] = 6
    vote_percent: Annotated[int, _ending("The vote needs more than (%)", "CW-18", 0, 99)] = 50
    last_turn: Annotated[int, _ending("Last turn", "CW-18", 1, 99)] = 12

    def check(self) -> None:
        if self.raid_heavy_on < self.raid_hit_on:
            raise Refusal("Raiders cannot hit hard on a lower roll than they hit on.", "CW-7")
        if self.convoy_heavy_on < self.convoy_hit_on:
            raise Refusal("Convoys cannot hit hard on a lower roll than they hit on.", "CW-8")
        if self.advised_most < self.advised_least:
            raise Refusal("The largest advised force cannot be smaller than the smallest.", "CW-10")

    @property
    def ratio_cap(self) -> Fraction:
        return Fraction(self.ratio_cap_percent, 100)

    def squadron_size(self, size: Size) -> int:
        return {"small": self.convoy_smalls, "medium": self.raid_mediums, "large": self.raid_larges}[size_band(size)]

    def hits(self, face: int, hit_on: int, heavy_on: int) -> int:
        if face >= heavy_on:
            return self.heavy_hits
        return self.plain_hits if face >= hit_on else 0

    def victory_points(self, grades: Container[str]) -> int:
        """Gives the winner's, in a battle whose sides got those grades."""
        if "decisive" in grades:
            return self.decisive_vp
        return self.marginal_vp if "marginal" in grades else 0

    def votes_needed(self, voters: int) -> int:
        return voters * self.vote_percent // 100 + 1
