"""Raiders against convoys (CW-7 to CW-9)."""

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.text import count, listed, signed
from warroom.engine.working import Term, Working
from warroom.kit.models import by_id
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Raid


def resolve(context: Context[ConvoyWar]) -> None:
    for raider, fleet in context.game.fleets.items():
        against: dict[str, list[Raid]] = {}
        for raid in fleet.orders.raids:
            against.setdefault(raid.target, []).append(raid)
        for target, raids in against.items():
            _raid(context, raider, target, raids)


def _raid(context: Context[ConvoyWar], raider: str, target: str, raids: list[Raid]) -> None:
    fleets = context.game.fleets
    attack, defence = _raiders_hits(context, raider, target, raids), _convoys_hits(context, raider, target)
    lost = max(0, attack.total - defence.total)
    purse = fleets[target].purse
    fleets[target] = replace(fleets[target], purse=replace(purse, raided_this_turn=purse.raided_this_turn + lost))
    result = f"{signed(-lost)} RP next turn" if lost else "nothing lost"
    score = f"{count(attack.total, 'hit')} to {defence.total}"
    context.log(
        f"{context.players[raider]} raided {context.players[target]}, {score}: {result}.", "CW-9", attack, defence
    )


def _raiders_hits(context: Context[ConvoyWar], raider: str, target: str, raids: list[Raid]) -> Working:
    rules, models = context.game.settings, by_id(context.game.fleets[raider].models)
    total, terms = 0, []
    for squadron, raid in enumerate(raids, 1):
        faces: list[int] = []
        while not faces or faces[-1] >= rules.raid_heavy_on:
            purpose = f"turn {context.game.turn}/raid/{raider}/{target}/{squadron}/{len(faces) + 1}"
            label = (
                f"Raid {squadron} of {context.players[raider]} on {context.players[target]}{', again' * bool(faces)}"
            )
            faces.append(context.dice.roll(purpose, label=label))
        hits = sum(_hits(face, rules.raid_hit_on, rules.raid_heavy_on, rules) for face in faces)
        terms.append(Term(listed(models[model].name for model in raid.models), signed(hits), "CW-7", tuple(faces)))
        total += hits
        if all(models[model].submersible for model in raid.models):
            terms.append(Term("Submersible squadron", signed(rules.submersible_hits), "CW-7"))
            total += rules.submersible_hits
    return Working("Raiders' hits", total, tuple(terms))


def _convoys_hits(context: Context[ConvoyWar], raider: str, target: str) -> Working:
    rules = context.game.settings
    total, terms = 0, []
    for convoy in range(1, len(context.game.fleets[target].orders.convoys) + 1):
        label = f"Convoy {convoy} of {context.players[target]} against {context.players[raider]}"
        face = context.dice.roll(f"turn {context.game.turn}/convoy/{target}/{raider}/{convoy}", label=label)
        hits = _hits(face, rules.convoy_hit_on, rules.convoy_heavy_on, rules)
        terms.append(Term(f"Convoy {convoy}", signed(hits), "CW-8", (face,)))
        total += hits
    return Working("Convoys' hits", total, tuple(terms) or (Term("No convoys", "0", "CW-8"),))


def _hits(face: int, hit_on: int, heavy_on: int, rules: HouseRules) -> int:
    return rules.heavy_hits if face >= heavy_on else rules.plain_hits if face >= hit_on else 0
