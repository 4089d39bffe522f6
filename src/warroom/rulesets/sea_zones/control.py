"""Control Points, and winning the campaign (SZ-34, SZ-37)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from warroom.engine.actions import Action
from warroom.engine.state import Campaign
from warroom.engine.step import Step
from warroom.engine.tasks import Task
from warroom.engine.text import count
from warroom.rulesets.sea_zones.encounter import of, tasks_for
from warroom.rulesets.sea_zones.ledger import post
from warroom.rulesets.sea_zones.settings import VICTORIES
from warroom.rulesets.sea_zones.state import Encounter, Public, SeaZones

if TYPE_CHECKING:
    from warroom.rulesets.sea_zones.scoring import Verdict

ENDINGS = {"unrivalled": "with a leader who has no rival", "play_off": "by a play-off", "walkover": "by a walkover"}


def rivals_of(game: Public, player: str) -> list[str]:
    """Those who stand between a leader and victory. Anyone else has none."""
    fleet, rules = game.fleets[player], game.settings
    if fleet.control_points < rules.leader_points:
        return []
    strong = (other for other, theirs in game.fleets.items() if theirs.control_points >= rules.rival_points)
    return [other for other in strong if other != player and other not in fleet.outfaced]


def hand_limit(game: Public, player: str) -> int:
    """STAR cards (SZ-6)."""
    return game.settings.star_cards + game.fleets[player].control_points


def controller(game: Public, zone: str) -> str | None:
    """Whoever has most there. Nobody does, in a tie."""
    held = {player: fleet.control.get(zone, 0) for player, fleet in game.fleets.items()}
    best = [player for player, points in held.items() if points and points == max(held.values())]
    return best[0] if len(best) == 1 else None


def _may_gain(game: SeaZones, encounter: Encounter, player: str, has_won: bool) -> bool:
    most = game.settings.leader_points + (encounter.is_play_off and has_won)
    return game.fleets[player].control_points < most


def _gain(step: Step[SeaZones], encounter: Encounter, player: str, how: str, rule: str) -> None:
    fleet = step.game.fleets[player]
    fleet.control[encounter.zone] = fleet.control.get(encounter.zone, 0) + 1
    text = f"{step.players[player]} {how} a Control Point in {encounter.zone}, and now has {fleet.control_points}."
    step.log(text, rule, loud=True)


def award(step: Step[SeaZones], encounter: Encounter, verdict: "Verdict") -> None:
    """Gives any free point, and leaves the Encounter open only for a victor who can buy one."""
    game, buyers = step.game, []
    for score in verdict.scores:
        player, has_won = score.player.id, score.grade in VICTORIES and not verdict.is_bloodless
        if score.free_points and _may_gain(game, encounter, player, has_won):
            _gain(step, encounter, player, "earned, with a smaller force,", "SZ-11")
        can_pay = game.fleets[player].xp >= game.settings.control_xp
        if has_won and can_pay and game.settings.size(encounter.size).allows_control:
            buyers += [player] * _may_gain(game, encounter, player, has_won)
    encounter.ask("control", buyers)


class BuyControl(Action, frozen=True, tag="buy_control"):
    label = "Buy a Control Point"

    def apply(self, step: Step[SeaZones]) -> None:
        encounter = of(step)
        encounter.answered(step.player_id)
        post(step, step.player_id, f"A Control Point in {encounter.zone}", "SZ-34", xp=-step.game.settings.control_xp)
        _gain(step, encounter, step.player_id, "bought", "SZ-34")


class ForgoControl(Action, frozen=True, tag="forgo_control"):
    label = "Keep the XP"
    warning = "Keep your XP? This Control Point cannot be bought later."

    def apply(self, step: Step[SeaZones]) -> None:
        of(step).answered(step.player_id)
        step.log(f"{step.player} passed up a Control Point.", "SZ-34")


def tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    return tasks_for(encounter.awaited, encounter, "A Control Point", ForgoControl(), "It is not bought.", BuyControl)


def end_if_won(step: Step[SeaZones]) -> None:
    game, rules = step.game, step.game.settings
    leaders = (
        each for each in game.fleets.items() if each[1].control and each[1].control_points >= rules.leader_points
    )
    for player, fleet in sorted(leaders, key=lambda item: -item[1].control_points):
        points, name = count(fleet.control_points, "Control Point"), step.players[player]
        if fleet.control_points > rules.leader_points:
            ending, reason = "play_off", f"{name} won a play-off, and holds {points}."
        elif fleet.control_points == rules.leader_points and not rivals_of(game, player):
            ending = "walkover" if fleet.outfaced else "unrivalled"
            reason = f"{name} holds {points}, and no rival {'will fight' if fleet.outfaced else 'is close'}."
        else:
            continue
        game.champion = player
        step.finish(ending, reason, "SZ-37")
        return


ACTIONS: tuple[type[Action], ...] = (BuyControl, ForgoControl)
