"""The gamesmaster gives or takes any of a ruleset's currencies, or its score (CO-6)."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from warroom.club.corrections import Reason, UndoablePower
from warroom.engine import saves
from warroom.engine.actions import Choices
from warroom.engine.currency import Currency
from warroom.engine.dice import Dice
from warroom.engine.events import Event
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.sides import Sides
from warroom.engine.state import GAMESMASTER, MOST_PLAYERS, Player
from warroom.engine.text import listed, quoted, sentence
from warroom.engine.view import View

LARGEST_AWARD = 9999
Recipients = Annotated[
    tuple[Annotated[str, one_of("recipients", "Who")], ...], about("Who", min_length=1, max_length=2 * MOST_PLAYERS)
]
GiveOrTake = Annotated[Literal["give", "take"], about("Give or take", options=("give", "take"))]


def recipient_choices(view: View[Any]) -> Choices:
    """Offers each side that has anyone on it, and then each player."""
    present = view.present
    sides = {side.id: str(side) for side in view.sides.named if present.keys() & side.members}
    labels = sides | {player.id: str(player) for player in present.values()}
    return Choices(labels, lambda typed: f"This campaign has no player or side called {quoted(typed)}.")


def players_among(recipients: Iterable[str], sides: Sides, present: Iterable[str]) -> list[str]:
    """Lists each player once, whether they are named themselves or by their side."""
    named = set(recipients)
    named |= {member for side in sides.named if side.id in named for member in side.members}
    return [player for player in present if player in named]


def gift_in_words(players: tuple[Player, ...], amount: int, unit: Currency) -> str:
    """Gives a clause such as "gave Ana and Ben 2 credits each"."""
    counted = unit.counted(abs(amount))
    if len(players) > 1:
        counted += " each"
    return f"gave {listed(players)} {counted}" if amount > 0 else f"took {counted} from {listed(players)}"


def own_share_in_words(own_player: Player | None) -> str:
    return f" The gamesmaster who did so plays {own_player}." if own_player else ""


class AwardMade(Event, frozen=True, tag="award_made"):
    """It is public even where balances are secret, so it names none."""

    rule = "CO-6"
    is_loud = True
    players: tuple[Player, ...]
    currency: Currency
    amount: int
    reason: str
    # The one among them whom the giver plays.
    own_player: Player | None = None

    def words(self) -> str:
        gift = gift_in_words(self.players, self.amount, self.currency)
        return f"The gamesmaster {gift}: “{self.reason}”{own_share_in_words(self.own_player)}"


class Award(UndoablePower, frozen=True, tag="award"):
    """Gives `amount` of a currency or of the score to each player in `to`, or takes it. A side means its players."""

    label = "Award"
    to: Recipients
    currency: Annotated[str, one_of("currencies", "What")]
    amount: Annotated[int, about("Amount", ge=1, le=LARGEST_AWARD)]
    reason: Reason
    how: GiveOrTake = "give"

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {key: sentence(currency.name) for key, currency in view.awardable.items()}
        why_not = f"An award here is of {listed(labels.values(), 'or')}."
        return {"recipients": recipient_choices(view), "currencies": Choices(labels, lambda _: why_not, "CO-6")}

    @property
    def change(self) -> int:
        return self.amount if self.how == "give" else -self.amount

    def apply(self, context: MoveContext[Any]) -> None:
        players = players_among(self.to, context.game.sides, context.campaign.present)
        # A part may refuse, so a copy goes first.
        trial = _trial_of(context)
        self._post(trial, players)
        if _ends_at_once(trial) and not _ends_at_once(_trial_of(context)):
            raise Refusal("That award would end the campaign there and then, which only play may do.", "CO-6")

        self._post(context, players)
        own_player = context.player if context.player_id in players else None
        currency = context.ruleset.awardable[self.currency]
        context.emit(AwardMade(context.people(players), currency, self.change, self.reason, own_player))

    def _post(self, context: MoveContext[Any], players: list[str]) -> None:
        part = next(part for part in context.ruleset.parts if self.currency in part.awardable)
        for player in players:
            part.award(context, player, self.currency, self.change, self.reason)


def _trial_of(context: MoveContext[Any]) -> MoveContext[Any]:
    scratch = saves.copy(context.ruleset, context.campaign)
    scratch.status = "running"
    return MoveContext(scratch, GAMESMASTER, context.now, Dice("trial"), ruleset=context.ruleset)


def _ends_at_once(trial: MoveContext[Any]) -> bool:
    if not trial.waits_for_dice():
        trial.ruleset.advance(trial)
    return trial.campaign.status == "ended"
