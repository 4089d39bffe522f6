"""How a bot prepares an Encounter."""

from warroom.engine.actions import Action
from warroom.kit.bot_table import force_of
from warroom.rulesets.sea_zones.bot.question import Question
from warroom.rulesets.sea_zones.rules.choosing_objectives import ChooseSecrets, Declare, may_buy_extra, objective_picked
from warroom.rulesets.sea_zones.rules.deployment import Deploy, EndsBy
from warroom.rulesets.sea_zones.rules.fleets import fieldable
from warroom.rulesets.sea_zones.rules.forces import NoForce, PickForce
from warroom.rulesets.sea_zones.rules.limit_bids import Bid
from warroom.rulesets.sea_zones.rules.names import EDGES
from warroom.rulesets.sea_zones.rules.terrain import OwnTerrain, RollTerrain
from warroom.rulesets.sea_zones.rules.terrain_bids import BidOnTerrain
from warroom.rulesets.sea_zones.rules.transports_and_bases import PlaceBase
from warroom.rulesets.sea_zones.rules.view import my_id


def bid_on_limit(question: Question) -> Action:
    most = min(question.xp, question.view.game.settings.most_bid, 1)
    return Bid("up" if question.chance(0.5) else "down", question.random.randint(0, most))


def pick_force(question: Question) -> Action:
    limit = question.encounter.limit
    models = fieldable(question.fleet, question.size, limit)
    if not models or question.blunders(0.01):
        return NoForce()
    force = force_of(models, limit, question.random)
    return PickForce(tuple(model.id for model in models if model in force))


def set_out_terrain(question: Question) -> Action:
    return RollTerrain() if question.chance(0.9) else OwnTerrain(question.random.randint(2, 6))


def keep_or_reroll_icebergs(question: Question) -> Action:
    return question.random.choice(question.task.offers)()


def bid_on_terrain(question: Question) -> Action:
    if question.chance(0.15):
        return BidOnTerrain(question.any_option(BidOnTerrain, "changes"))
    return BidOnTerrain()


def _pick_objectives(question: Question, action: type[Action], most: int) -> tuple[str, ...]:
    """Picks up to `most` different objectives, and leaves the rest to the dice."""
    options = question.options(action, "aims")
    question.random.shuffle(options)
    one_of_each = list({objective_picked(pick): pick for pick in options}.values())
    return tuple(one_of_each[: question.random.randint(0, most)])


def declare_objectives(question: Question) -> Action:
    return Declare(_pick_objectives(question, Declare, question.size.declared))


def choose_secrets(question: Question) -> Action:
    extra = may_buy_extra(question.view.game, question.encounter, my_id(question.view)) and question.chance(0.1)
    return ChooseSecrets(_pick_objectives(question, ChooseSecrets, question.size.secret), extra)


def place_base(question: Question) -> Action:
    return PlaceBase(question.any_option(PlaceBase, "holders"))


def agree_game_length(question: Question) -> Action:
    return question.random.choice([EndsBy(), EndsBy("turns", 5), EndsBy("minutes", 120)])


def buy_edge(question: Question) -> Action:
    if question.chance(0.15):
        return Deploy(question.random.choice(list(EDGES)))
    return Deploy()
