"""The viewer's bonus cards, the pool, and other players' hands."""

from collections import Counter
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.kit.open_phases import Done
from warroom.rulesets.sector_war.rules.bonuses import (
    BuyBonus,
    EditBonuses,
    PlayBonus,
    PossiblePlay,
    bonus_called,
    bonuses_on_sale,
    copies_in_pool,
    is_in_use,
    possible_plays,
)
from warroom.rulesets.sector_war.rules.cards import Bonus
from warroom.rulesets.sector_war.rules.funds import free_cp, pledged_cp
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada
from warroom.rulesets.sector_war.ui.common import Query, task_offering


class HeldCard(NamedTuple):
    bonus: Bonus
    copies: int
    # The ways in which it can be played just now.
    plays: list[PossiblePlay]


class PoolCard(NamedTuple):
    bonus: Bonus
    # Such as "4 left".
    stock: str
    can_buy: bool


class Hand(NamedTuple):
    cards: list[HeldCard]
    size: int
    most: int
    free_cp: int
    pledged_cp: int


class BonusesPage(NamedTuple):
    # None for someone who has no armada.
    hand: Hand | None
    pool: list[PoolCard]
    other_hands: list[tuple[Player, list[str]]]
    is_logistics: bool
    # The viewer's task that allows each of these, if one does.
    buying: Task | None
    playing: Task | None
    finishing: Task | None
    editing: Task | None


def build_bonuses_page(view: SectorWarView, query: Query) -> BonusesPage:
    world = view.game.world
    buying = task_offering(view, BuyBonus)
    playing = task_offering(view, PlayBonus)
    finishing = task_offering(view, Done)
    on_sale = bonuses_on_sale(view.game, me(view)) if buying else []
    return BonusesPage(
        hand=_hand(view, can_play=playing is not None) if view.me in world.armadas else None,
        pool=[PoolCard(bonus, _stock(view, bonus), bonus in on_sale) for bonus in world.bonuses],
        other_hands=[
            (view.players[player], armada.hand)
            for player, armada in world.armadas.items()
            if armada.hand and player != view.me
        ],
        is_logistics=finishing is not None and finishing.kind == "logistics",
        buying=buying,
        playing=playing,
        finishing=finishing,
        editing=task_offering(view, EditBonuses),
    )


def _hand(view: SectorWarView, *, can_play: bool) -> Hand:
    game = view.game
    names = my_armada(view).hand
    plays = list(possible_plays(game, me(view))) if can_play else []
    cards = [
        HeldCard(bonus_called(game.world, name), copies, [play for play in plays if play.bonus.name == name])
        for name, copies in Counter(names).items()
    ]
    return Hand(cards, len(names), game.settings.hand_size, free_cp(game, me(view)), pledged_cp(game.world, me(view)))


def _stock(view: SectorWarView, bonus: Bonus) -> str:
    if not is_in_use(bonus, view.game.settings):
        return "not sold here"
    # The size of the pool is not known until the campaign starts.
    return f"{copies_in_pool(view.game, bonus)} left" if view.game.world.order else ""
