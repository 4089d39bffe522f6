"""Choosing or rolling objectives (SZ-14, SZ-36)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import count
from warroom.engine.working import Term, Working
from warroom.kit.rolls import pick_at_random
from warroom.kit.tables import DiceTable
from warroom.rulesets.sea_zones.rules.asking import (
    encounter_of,
    roll_prefix,
    step_task,
    take_answer,
    take_sealed_answer,
)
from warroom.rulesets.sea_zones.rules.events.ledger import ExtraObjective
from warroom.rulesets.sea_zones.rules.events.preparation import (
    ExtraObjectiveBought,
    ObjectivesTaken,
    SecretObjectivesSealed,
)
from warroom.rulesets.sea_zones.rules.ledger import has_xp, spend_on_encounter, xp_of
from warroom.rulesets.sea_zones.rules.names import name_aim, name_aims
from warroom.rulesets.sea_zones.rules.objectives import DECLARED, SECRET, Objective
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Aim, Encounter, PublicGame, SealedAims, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id

Picks = Annotated[
    tuple[Annotated[str, one_of("aims", "Objective")], ...],
    about("Objectives", "Any that you leave unpicked are rolled."),
]


def _open_to(table: Mapping[str, Objective], encounter: Encounter, player: str) -> list[str]:
    is_challenger = player == encounter.challenger
    return [key for key, objective in table.items() if is_challenger or not objective.is_for_challenger]


def aims_by_pick(table: Mapping[str, Objective], encounter: Encounter, player: str) -> dict[str, Aim]:
    """Gives what a player may pick. A pick is an objective's key or, with several opponents, "key:victim"."""
    aims = {}
    for objective in _open_to(table, encounter, player):
        for victim in encounter.opponents(player):
            pick = f"{objective}:{victim}" if encounter.has_several_opponents else objective
            aims[pick] = Aim(objective, victim)
    return aims


def objective_picked(pick: str) -> str:
    return pick.partition(":")[0]


def _choices(table: Mapping[str, Objective], view: SeaZonesView, encounter: Encounter) -> Choices:
    def why_not(pick: str) -> str:
        objective = table.get(objective_picked(pick))
        if objective and objective.is_for_challenger and view.me != encounter.challenger:
            return f"Only the challenger can take {objective.name}."
        return "That is not one of the objectives on offer."

    first_victim = encounter.opponents(my_id(view))[0]
    labels = {}
    hints = {}
    for pick, aim in aims_by_pick(table, encounter, my_id(view)).items():
        labels[pick] = str(name_aim(aim, encounter, view.players))
        # Each objective is explained once, and not again for each further victim.
        if aim.victim == first_victim:
            hints[pick] = table[aim.objective].explain(view.game.settings)
    return Choices(labels, why_not, "SZ-14", hints)


def _check_picks(picks: tuple[str, ...], most: int) -> None:
    if len(picks) > most:
        raise Refusal(f"You have {count(most, 'objective')} to choose; you picked {len(picks)}.", "SZ-14")
    if len({objective_picked(pick) for pick in picks}) < len(picks):
        raise Refusal("No objective can be taken twice.", "SZ-14")


def _number_of_secrets(rules: HouseRules, encounter: Encounter, has_extra: bool) -> int:
    number = rules.size(encounter.size).secret
    return number + 1 if has_extra else number


def may_buy_extra(game: PublicGame, encounter: Encounter, player: str) -> bool:
    return player == encounter.challenger and has_xp(game, player, game.settings.extra_secret_xp)


class Declare(Action, frozen=True, tag="declare"):
    label = "Declare"
    objectives: Picks = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"aims": _choices(DECLARED, view, view.game.encounters[subject])}

    def check(self, view: SeaZonesView, subject: str) -> None:
        encounter = view.game.encounters[subject]
        _check_picks(self.objectives, view.game.settings.size(encounter.size).declared)

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = take_answer(context)
        aims = aims_by_pick(DECLARED, encounter, context.player_id)
        encounter.parties[context.player_id].declared = tuple(aims[pick] for pick in self.objectives)


class ChooseSecrets(Action, frozen=True, tag="choose_secrets"):
    label = "Seal your objectives"
    is_sealed = True
    objectives: Picks = ()
    extra: Annotated[bool, about("Buy one more", "For the challenger only.")] = False

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"aims": _choices(SECRET, view, view.game.encounters[subject])}

    def check(self, view: SeaZonesView, subject: str) -> None:
        game = view.game
        encounter = game.encounters[subject]
        if self.extra and view.me != encounter.challenger:
            raise Refusal("Only the challenger can buy another secret objective.", "SZ-14")
        if self.extra and not may_buy_extra(game, encounter, my_id(view)):
            price = game.settings.extra_secret_xp
            raise Refusal(f"Another secret objective costs {price} XP, and you have {game.my_xp}.", "SZ-14")
        _check_picks(self.objectives, _number_of_secrets(game.settings, encounter, self.extra))

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = encounter_of(context)
        aims = aims_by_pick(SECRET, encounter, context.player_id)
        chosen = tuple(aims[pick] for pick in self.objectives)
        to_roll = _number_of_secrets(context.game.settings, encounter, self.extra) - len(chosen)
        receipt = SecretObjectivesSealed(context.player, name_aims(chosen, encounter, context.players), to_roll)
        sealed = SealedAims(chosen, self.extra)
        take_sealed_answer(context, context.game.sealed_aims, sealed, "secret objectives", receipt)


def first_to_declare(game: SeaZones, encounter: Encounter) -> list[str]:
    return list(encounter.team(encounter.challenger)) if game.settings.size(encounter.size).declared else []


def next_to_declare(game: SeaZones, encounter: Encounter) -> list[str]:
    return encounter.opponents(encounter.challenger) if game.settings.size(encounter.size).declared else []


def choosers_of_secrets(game: SeaZones, encounter: Encounter) -> list[str]:
    if game.settings.size(encounter.size).secret:
        return list(encounter.parties)
    can_buy_one = xp_of(game, encounter.challenger) >= game.settings.extra_secret_xp
    return [encounter.challenger] if can_buy_one else []


def declare_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.awaited:
        yield step_task(encounter, player, "Declared objectives", default=Declare(), if_silent="They are rolled.")


def secret_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.asked:
        yield step_task(encounter, player, "Secret objectives", default=ChooseSecrets(), if_silent="They are rolled.")


def complete_declared(context: Context[SeaZones], encounter: Encounter) -> None:
    wanted = context.game.settings.size(encounter.size).declared
    for player in encounter.asked:
        party = encounter.parties[player]
        party.declared = _complete(context, encounter, player, party.declared, wanted, are_secret=False)


def complete_secrets(context: Context[SeaZones], encounter: Encounter) -> None:
    game = context.game
    for player in encounter.asked:
        sealed = game.sealed_aims.pop(player)
        if sealed.extra:
            spend_on_encounter(context, encounter, player, ExtraObjective(encounter.id), game.settings.extra_secret_xp)
            context.emit(ExtraObjectiveBought(context.players[player]))
        wanted = _number_of_secrets(game.settings, encounter, sealed.extra)
        game.secret_aims[player] = _complete(context, encounter, player, sealed.chosen, wanted, are_secret=True)


def _complete(
    context: Context[SeaZones],
    encounter: Encounter,
    player: str,
    chosen: tuple[Aim, ...],
    wanted: int,
    *,
    are_secret: bool,
) -> tuple[Aim, ...]:
    """Rolls for the objectives that a player did not choose, and announces them all."""
    aims = list(chosen)
    terms = []
    while len(aims) < wanted:
        aim, faces = _roll_aim(context, encounter, player, aims, are_secret)
        aims.append(aim)
        terms.append(Term(str(name_aim(aim, encounter, context.players)), "+1", "SZ-14", faces))
    workings = [Working("Objectives rolled", len(terms), tuple(terms))] if terms else []
    taken = ObjectivesTaken(context.players[player], name_aims(aims, encounter, context.players), are_secret)
    context.emit(taken, *workings, to=(player,) if are_secret else ())
    return tuple(aims)


def _roll_aim(
    context: Context[SeaZones], encounter: Encounter, player: str, held: list[Aim], is_secret: bool
) -> tuple[Aim, tuple[int, ...]]:
    """Rolls until the die gives an objective that the player can take. Gives it, and each face that was thrown."""
    number = len(held) + 1
    if is_secret:
        table = SECRET
        purpose = f"{roll_prefix(encounter)}secret/{player}/{number}"
        # With no label, it is never left to a real die, which the gamesmaster would see.
        label = ""
    else:
        table = DECLARED
        purpose = f"{roll_prefix(encounter)}declared/{player}/{number}"
        label = f"Objective {number} of {context.players[player]}"
    free = set(_open_to(table, encounter, player)) - {aim.objective for aim in held}
    throws = DiceTable(list(table)).roll_until(context, lambda objective: objective in free, f"{purpose}/", label)
    victims = encounter.opponents(player)
    victim = pick_at_random(context, victims, f"{purpose}/victim") if encounter.has_several_opponents else victims[0]
    return Aim(throws[-1].row, victim), tuple(throw.total for throw in throws)
