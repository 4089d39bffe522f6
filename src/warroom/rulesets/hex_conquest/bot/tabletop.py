"""What a bot has in place of miniatures and a table: an invented army, and a rough model of a battle."""

from collections import Counter
from random import Random
from typing import NamedTuple

from warroom.engine.bots import BotStyle
from warroom.kit import lanchester
from warroom.rulesets.hex_conquest.rules.battle_results import fighter_key
from warroom.rulesets.hex_conquest.rules.forces import parties_to
from warroom.rulesets.hex_conquest.rules.settings import HouseRules
from warroom.rulesets.hex_conquest.rules.state import DRAW, BattleReport, Loss, total_points
from warroom.rulesets.hex_conquest.rules.units import NewUnit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class _Design(NamedTuple):
    kind: str
    models: int
    percent_of_a_sector: int


_DESIGNS = (
    _Design("Infantry", 10, 15),
    _Design("Infantry", 10, 15),
    _Design("Assault squad", 8, 20),
    _Design("Heavy weapons", 5, 20),
    _Design("Walker", 1, 25),
    _Design("Tanks", 3, 30),
)
_MOST_UNITS = 60


def invent_army(rules: HouseRules, random: Random) -> tuple[NewUnit, ...]:
    units: list[NewUnit] = []
    made: Counter[str] = Counter()
    left = rules.pool_points
    while left and len(units) < _MOST_UNITS:
        design = random.choice(_DESIGNS)
        points = min(left, max(1, rules.capacity * design.percent_of_a_sector // 100))
        made[design.kind] += 1
        name = f"{design.kind} {made[design.kind]}"
        units.append(NewUnit(name=name, kind=design.kind, models=design.models, points=points))
        left -= points
    return tuple(units)


def fight(view: HexConquestView, battle_id: str, style: BotStyle, random: Random) -> BattleReport:
    battle = view.game.world.battle(battle_id)
    attack, defence = parties_to(view.game.world, battle)
    points = {battle.attacker: total_points(attack), battle.defender: total_points(defence)}
    fought = lanchester.fight(points, style, random)
    losses = []
    for player, units in (attack | defence).items():
        share_lost = fought.losses[battle.attacker if player in attack else battle.defender]
        for unit in units:
            models_lost = sum(random.random() < share_lost for _ in range(unit.models))
            if models_lost:
                losses.append(Loss(fighter_key(player, unit), models_lost))
    return BattleReport(DRAW if fought.is_draw else fought.stronger, tuple(losses))
