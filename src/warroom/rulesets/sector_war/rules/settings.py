"""Every number and table in the rules, as a house rule."""

from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Settings
from warroom.kit.house_rules import number, option

MOST_POINTS = 100_000
_Figures = tuple[Annotated[int, Meta(ge=0, le=MOST_POINTS)], ...]


class Band(NamedTuple):
    """A column of the table of CP for a battle."""

    least_margin: int
    winner: int
    loser: int


EARLY_2016 = (Band(0, 5, 5), Band(30, 6, 4), Band(70, 7, 3), Band(130, 8, 2), Band(220, 9, 1), Band(350, 10, 0))


def _table_row(title: str) -> Meta:
    return about(title, rule="AR-16", group="Battles", min_length=1, max_length=12)


class HouseRules(Settings, frozen=True, kw_only=True):
    FIXED = ("credits", "minor_factions", "other_eras")

    defeat: Annotated[
        Literal["depots", "capital"], option("The end", "You are out on losing your", "AR-26", "depots", "capital")
    ] = "depots"
    last_turn: Annotated[int, number("The end", "Last turn", "AR-26", 1, 99)] = 20
    safe_turns: Annotated[
        int,
        number(
            "The end", "Turns in which capitals are safe", "AR-26", 0, 99, help="Nobody can be out until they are over."
        ),
    ] = 0

    credits: Annotated[int, number("Armadas", "Credits at the start", "AR-2", 1, MOST_POINTS)] = 3000
    starting_cp: Annotated[int, number("Armadas", "CP at the start", "AR-2", 0, 999)] = 0
    minor_factions: Annotated[
        Literal["played", "mercenaries", "cards"],
        option(
            "Armadas",
            "Minor factions",
            "AR-5",
            "played",
            "mercenaries",
            "cards",
            help="Played by players, sold to all as mercenaries, or opened by bonus cards.",
        ),
    ] = "played"
    other_eras: Annotated[Literal["off", "on"], option("Armadas", "Factions of other eras", "AR-4", "off", "on")] = (
        "off"
    )
    limit_times: Annotated[int, number("Armadas", "Times a squadron's Limit in an armada", "AR-6", 1, 99)] = 3

    games_a_turn: Annotated[
        Literal["any", "one"],
        option(
            "Battles",
            "Games a player has in a turn",
            "AR-28",
            "any",
            "one",
            help="With one, the largest battles are fought, and everyone else is paired for a skirmish.",
        ),
    ] = "any"
    winners_take: Annotated[
        Literal["off", "on"], option("Battles", "A battle's winner takes the system at once", "AR-13", "off", "on")
    ] = "off"
    battle_points: Annotated[int, number("Battles", "Points that a side brings", "AR-15", 1, MOST_POINTS)] = 400
    squadron_points: Annotated[int, number("Battles", "Of those, in squadrons", "AR-15", 0, MOST_POINTS)] = 134
    most_margin: Annotated[int, number("Battles", "Greatest margin", "AR-16", 0, MOST_POINTS)] = 400
    conceded_margin: Annotated[int, number("Battles", "Least margin after conceding", "AR-16", 0, MOST_POINTS)] = 140
    scoring: Annotated[
        Literal["table", "early"],
        option("Battles", "CP for a battle", "AR-16", "table", "early", help="The table below, or early 2016's."),
    ] = "table"
    margins: Annotated[_Figures, _table_row("Margins at which the table's columns begin")] = (0, 60, 140, 220, 300)
    winner_cp: Annotated[_Figures, _table_row("The winner's CP")] = (6, 7, 8, 9, 10)
    loser_cp: Annotated[_Figures, _table_row("The loser's CP")] = (5, 4, 3, 2, 1)

    depot_cp: Annotated[int, number("Logistics", "CP from a depot", "AR-21", 0, 99)] = 2
    depot_credits: Annotated[int, number("Logistics", "Credits from a depot", "AR-21", 0, 9999)] = 0
    depot_repairs: Annotated[int, number("Logistics", "Damage repaired on each ship at a depot", "AR-21", 0, 99)] = 0
    hand_size: Annotated[int, number("Logistics", "Bonus cards in a hand", "AR-23", 0, 20)] = 5

    @property
    def bands(self) -> tuple[Band, ...]:
        if self.scoring == "early":
            return EARLY_2016
        return tuple(map(Band, self.margins, self.winner_cp, self.loser_cp))

    def band_for(self, margin: int) -> Band:
        return next(band for band in reversed(self.bands) if band.least_margin <= margin)

    def check(self) -> None:
        if not len(self.margins) == len(self.winner_cp) == len(self.loser_cp):
            raise Refusal("The margins, the winner's CP and the loser's CP must be lists of the same length.", "AR-16")
        if self.margins[0] or any(one >= other for one, other in pairwise(self.margins)):
            raise Refusal("The margins must begin at 0, and rise.", "AR-16")
