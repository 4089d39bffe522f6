"""How a bot builds its fleet and keeps it up."""

from random import Random

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.kit.bot_table import SHIP_NAMES
from warroom.rulesets.sea_zones.bot.question import Question
from warroom.rulesets.sea_zones.rules.dockyard import Buy, Convert, Give, KeepPrize, Refit, SellPrize, WriteOff
from warroom.rulesets.sea_zones.rules.lobby import EnterFleet
from warroom.rulesets.sea_zones.rules.state import NewModel

# Dearest first. A class that is listed twice is bought twice as often.
_CATALOGUE = (
    NewModel(name="", model_class="Battleship", size="large", points=180, hull=8),
    NewModel(name="", model_class="Airship", size="medium", points=90, hull=5),
    NewModel(name="", model_class="Cruiser", size="medium", points=65, hull=4),
    NewModel(name="", model_class="Cruiser", size="medium", points=60, hull=4),
    NewModel(name="", model_class="Destroyer", size="small", points=35, hull=3),
    NewModel(name="", model_class="Frigate", size="small", points=25, hull=2),
    NewModel(name="", model_class="Frigate", size="small", points=25, hull=2),
)
# For house rules under which nothing in the catalogue can be afforded.
_SKIFF = NewModel(name="Skiff", size="small", points=1, hull=2)
_MOST_BOUGHT_AT_ONCE = 12
# A bot stops building at either of these.
_WANTED_POINTS = 1000
_WANTED_MODELS = 40
# It keeps this much XP for fees, unless its fleet is too weak to do without the ships.
_XP_FOR_FEES = 2
_TOO_WEAK = 300


def _go_shopping(funds: int, random: Random) -> tuple[NewModel, ...]:
    designs: list[NewModel] = []
    for _ in range(_MOST_BOUGHT_AT_ONCE):
        affordable = [design for design in _CATALOGUE if design.points <= funds]
        if not affordable:
            break
        # The first is one of the cheaper ships, so that the fleet has something for a Recon.
        design = random.choice(affordable if designs else affordable[-4:])
        designs.append(replace(design, name=random.choice(SHIP_NAMES)))
        funds -= design.points
    return tuple(designs)


def enter_fleet(question: Question) -> Action | None:
    rules = question.view.game.settings
    models = _go_shopping(rules.starting_points, question.random) or (_SKIFF,)
    is_latecomer = question.view.status == "running"
    if question.task.waits or is_latecomer:
        return EnterFleet(question.random.choice(rules.zones), models)
    return None


def visit_dockyard(question: Question) -> Action | None:
    """Mends first, then builds up to a fair fleet, and after that saves its XP for Control Points."""
    if not question.task.offers:
        return None
    return _deal_with_prizes(question) or _mend(question) or _build(question) or _give_xp(question)


def _deal_with_prizes(question: Question) -> Action | None:
    if KeepPrize in question.task.offers and question.chance(0.5):
        return KeepPrize(question.options(KeepPrize, "prizes")[0])
    if SellPrize in question.task.offers:
        return SellPrize(question.fleet.prizes[0].id)
    return None


def _mend(question: Question) -> Action | None:
    if WriteOff in question.task.offers and question.chance(0.05):
        return WriteOff(question.options(WriteOff, "wrecks")[0])
    if Refit in question.task.offers:
        return Refit(question.any_option(Refit, "refits"))
    return None


def _build(question: Question) -> Action | None:
    fleet = question.fleet
    if fleet.points >= _WANTED_POINTS or len(fleet.models) >= _WANTED_MODELS:
        return None
    is_saving_for_a_refit = fleet.unfit and question.xp
    if not is_saving_for_a_refit and (designs := _go_shopping(question.view.game.my_rp or 0, question.random)):
        return Buy(designs)
    if Convert in question.task.offers and (question.xp > _XP_FOR_FEES or fleet.points < _TOO_WEAK):
        return Convert(1)
    return None


def _give_xp(question: Question) -> Action | None:
    if Give in question.task.offers and not question.style.earnest and question.chance(0.01):
        return Give(question.any_option(Give, "players"), "For old times")
    return None
