"""Who may gain a Control Point from an Encounter, and who controls a zone (SZ-11, SZ-34, SZ-37)."""

from typing import Literal, NamedTuple

from warroom.rulesets.sea_zones.rules.engagements import xp_within_reach
from warroom.rulesets.sea_zones.rules.scoring import Score
from warroom.rulesets.sea_zones.rules.side_points import points_held, points_to_lead
from warroom.rulesets.sea_zones.rules.state import Encounter, PublicGame


class Prospect(NamedTuple):
    """What an Encounter's result means for one player's Control Points."""

    earns_one: bool
    purchase: Literal["not_for_sale", "no_room", "too_dear", "offered"]
    # What they have to pay with.
    xp: int

    @property
    def most_gained(self) -> int:
        earned = 1 if self.earns_one else 0
        return earned + 1 if self.purchase == "offered" else earned


def prospect_of(game: PublicGame, encounter: Encounter, score: Score, *, is_xp_awarded: bool) -> Prospect:
    """Works it out before any Control Point is given, and either before or after the score's XP is."""
    rules = game.settings
    room = _room_for_points(game, encounter, score)
    earns_one = score.free_points > 0 and room > 0
    if earns_one:
        room -= 1
    xp = xp_within_reach(game, score.player.id)
    if not is_xp_awarded:
        xp += score.xp.total

    if not score.is_victory or not rules.size(encounter.size).allows_control:
        return Prospect(earns_one, "not_for_sale", xp)
    if room <= 0:
        return Prospect(earns_one, "no_room", xp)
    if xp < rules.control_xp:
        return Prospect(earns_one, "too_dear", xp)
    return Prospect(earns_one, "offered", xp)


def _room_for_points(game: PublicGame, encounter: Encounter, score: Score) -> int:
    """Gives how many more the player's side may hold. Only winning a play-off takes it past a leader's points."""
    room = max(0, points_to_lead(game, score.player.id) - points_held(game, score.player.id))
    return room + 1 if encounter.is_play_off and score.is_victory else room


def controller(game: PublicGame, zone: str) -> str | None:
    """Finds whoever has most Control Points there or, with sides, the chief holder on the side that has.

    In a tie, nobody controls it.
    """
    held = {player: fleet.control.get(zone, 0) for player, fleet in game.fleets.items()}
    totals = {team: sum(held[player] for player in team) for team in game.sides.teams_among(held)}
    most = max(totals.values(), default=0)
    best = [team for team, points in totals.items() if points == most]
    return max(best[0], key=lambda player: held[player]) if most and len(best) == 1 else None
