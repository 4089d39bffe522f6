"""Raiders against convoys (CW-7 to CW-9)."""

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed, signed
from warroom.engine.working import Term, Working
from warroom.kit.models import by_id
from warroom.kit.phases import Phase
from warroom.rulesets.convoy_war.rules.state import ConvoyWar


class RaidMade(Event, frozen=True, tag="convoy.raid_made"):
    rule = "CW-9"
    raider: Player
    target: Player
    raiders_hits: int
    convoys_hits: int
    rp_lost: int

    def words(self) -> str:
        cost = f"{signed(-self.rp_lost)} RP next turn" if self.rp_lost else "nothing lost"
        return f"{self.raider} raided {self.target}, {count(self.raiders_hits, 'hit')} to {self.convoys_hits}: {cost}."


class RaidPhase(Phase[ConvoyWar]):
    name = "raids"
    step = "Raids"

    def begin(self, context: Context[ConvoyWar]) -> None:
        for raider, fleet in context.game.fleets.items():
            for target in dict.fromkeys(raid.target for raid in fleet.orders.raids):
                _raid(context, context.players[raider], context.players[target])


def _raid(context: Context[ConvoyWar], raider: Player, target: Player) -> None:
    attack = _raiders_hits(context, raider, target)
    defence = _convoys_hits(context, raider, target)
    lost = max(0, attack.total - defence.total)
    fleet = context.game.fleets[target.id]
    purse = replace(fleet.purse, raided_this_turn=fleet.purse.raided_this_turn + lost)
    context.game.fleets[target.id] = replace(fleet, purse=purse)
    context.emit(RaidMade(raider, target, attack.total, defence.total, lost), attack, defence)


def _raiders_hits(context: Context[ConvoyWar], raider: Player, target: Player) -> Working:
    rules = context.game.settings
    fleet = context.game.fleets[raider.id]
    models = by_id(fleet.models)
    total, terms = 0, []
    for squadron, raid in enumerate((raid for raid in fleet.orders.raids if raid.target == target.id), 1):
        faces: list[int] = []
        while not faces or faces[-1] >= rules.raid_heavy_on:
            purpose = f"turn {context.game.turn}/raid/{raider.id}/{target.id}/{squadron}/{len(faces) + 1}"
            again = ", again" if faces else ""
            faces.append(context.dice.roll(purpose, label=f"Raid {squadron} of {raider} on {target}{again}"))
        hits = sum(rules.hits(face, rules.raid_hit_on, rules.raid_heavy_on) for face in faces)
        terms.append(Term(listed(models[model].name for model in raid.models), signed(hits), "CW-7", tuple(faces)))
        total += hits
        if all(models[model].submersible for model in raid.models):
            terms.append(Term("Submersible squadron", signed(rules.submersible_hits), "CW-7"))
            total += rules.submersible_hits
    return Working("Raiders' hits", total, tuple(terms))


def _convoys_hits(context: Context[ConvoyWar], raider: Player, target: Player) -> Working:
    rules = context.game.settings
    total, terms = 0, []
    for convoy in range(1, len(context.game.fleets[target.id].orders.convoys) + 1):
        purpose = f"turn {context.game.turn}/convoy/{target.id}/{raider.id}/{convoy}"
        face = context.dice.roll(purpose, label=f"Convoy {convoy} of {target} against {raider}")
        hits = rules.hits(face, rules.convoy_hit_on, rules.convoy_heavy_on)
        terms.append(Term(f"Convoy {convoy}", signed(hits), "CW-8", (face,)))
        total += hits
    return Working("Convoys' hits", total, tuple(terms) or (Term("No convoys", "0", "CW-8"),))
