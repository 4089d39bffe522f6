"""Choosing or rolling objectives (SZ-14, SZ-36)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.encounters import of, roll_prefix, seal_answer, tasks_for
from warroom.rulesets.sea_zones.rules.ledger import spend_on
from warroom.rulesets.sea_zones.rules.objectives import DECLARED, OBJECTIVES, SECRET, Objective
from warroom.rulesets.sea_zones.rules.state import Aim, Encounter, SealedAims, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet

Picks = Annotated[
    tuple[Annotated[str, one_of("aims", "Objective")], ...],
    about("Objectives", "Any that you leave unpicked are rolled."),
]
_ROLLED = "They are rolled."


def name_of(aim: Aim, encounter: Encounter, players: Mapping[str, Player]) -> str:
    return OBJECTIVES[aim.objective].name + (f" against {players[aim.victim]}" if len(encounter.sides) > 2 else "")


def _open_to(table: dict[str, Objective], encounter: Encounter, player: str) -> list[str]:
    return [key for key, objective in table.items() if player == encounter.challenger or not objective.is_challengers]


def _by_pick(table: dict[str, Objective], encounter: Encounter, player: str) -> dict[str, Aim]:
    """With one opponent a pick is an objective's key; with more it names its victim too, as "key:player"."""
    victims = encounter.others(player)
    keys = _open_to(table, encounter, player)
    return {key + f":{victim}" * (len(victims) > 1): Aim(key, victim) for key in keys for victim in victims}


def aim_inputs(view: SeaZonesView, subject: str) -> dict[str, str]:
    """The form as it opens for someone who is changing what they sealed."""
    if not (sealed := view.game.sealed_aims.get(view.me or "")):
        return {}
    picks = _by_pick(SECRET, view.game.encounters[subject], view.me or "")
    ticked = [f"objectives.{pick}" for pick, aim in picks.items() if aim in sealed.chosen]
    return dict.fromkeys(ticked + ["extra"] * sealed.extra, "on")


def _choices(table: dict[str, Objective], view: SeaZonesView, subject: str) -> dict[str, Choices]:
    encounter = view.game.encounters[subject]
    aims = _by_pick(table, encounter, view.me or "")

    def why_not(pick: str) -> str:
        objective = table.get(pick.partition(":")[0])
        if objective and objective.is_challengers and view.me != encounter.challenger:
            return f"Only the challenger can take {objective.name}."
        return "That is not one of the objectives on offer."

    labels = {pick: name_of(aim, encounter, view.players) for pick, aim in aims.items()}
    firsts = {pick: aim for pick, aim in aims.items() if aim.victim == encounter.others(view.me or "")[0]}
    hints = {pick: f"{table[aim.objective].how} {reward_of(aim, view)}" for pick, aim in firsts.items()}
    return {"aims": Choices(labels, why_not, "SZ-14", hints)}


def reward_of(aim: Aim, view: SeaZonesView) -> str:
    return OBJECTIVES[aim.objective].reward(view.game.settings).partition(" ◆")[0]


def _check(picks: tuple[str, ...], most: int) -> None:
    if len(picks) > most:
        raise Refusal(f"You have {count(most, 'objective')} to choose; you picked {len(picks)}.", "SZ-14")
    if len({pick.partition(":")[0] for pick in picks}) < len(picks):
        raise Refusal("No objective can be taken twice.", "SZ-14")


class Declare(Action, frozen=True, tag="declare"):
    label = "Declare"
    objectives: Picks = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return _choices(DECLARED, view, subject)

    def check(self, view: SeaZonesView, subject: str) -> None:
        _check(self.objectives, view.game.settings.size(view.game.encounters[subject].size).declared)

    def apply(self, context: Context[SeaZones]) -> None:
        aims = _by_pick(DECLARED, of(context), context.player_id)
        of(context).sides[context.player_id].declared = tuple(aims[pick] for pick in self.objectives)
        of(context).answered(context.player_id)


class ChooseSecrets(Action, frozen=True, tag="choose_secrets"):
    label = "Seal your objectives"
    is_sealed = True
    objectives: Picks = ()
    extra: Annotated[bool, about("Buy one more", "For the challenger only.")] = False

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return _choices(SECRET, view, subject)

    def check(self, view: SeaZonesView, subject: str) -> None:
        encounter, rules = view.game.encounters[subject], view.game.settings
        if self.extra and view.me != encounter.challenger:
            raise Refusal("Only the challenger can buy another secret objective.", "SZ-14")
        if self.extra and (xp := my_fleet(view).xp) < rules.extra_secret_xp:
            raise Refusal(f"Another secret objective costs {rules.extra_secret_xp} XP, and you have {xp}.", "SZ-14")
        _check(self.objectives, rules.size(encounter.size).secret + self.extra)

    def apply(self, context: Context[SeaZones]) -> None:
        encounter, aims = of(context), _by_pick(SECRET, of(context), context.player_id)
        chosen = tuple(aims[pick] for pick in self.objectives)
        to_roll = context.game.settings.size(encounter.size).secret + self.extra - len(chosen)
        names = [name_of(aim, encounter, context.players) for aim in chosen] + [f"{to_roll} to be rolled"] * bool(
            to_roll
        )
        sealed = SealedAims(chosen, self.extra)
        seal_answer(
            context,
            context.game.sealed_aims,
            sealed,
            "secret objectives",
            f"secret objectives, {listed(names) or 'none'}",
            "SZ-14",
        )


def declare_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    return tasks_for(encounter.awaited, encounter, "Declared objectives", Declare(), _ROLLED)


def secret_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    return tasks_for(encounter.asked, encounter, "Secret objectives", ChooseSecrets(), _ROLLED)


def _completed(
    context: Context[SeaZones],
    encounter: Encounter,
    player: str,
    chosen: tuple[Aim, ...],
    wanted: int,
    *,
    secretly: bool,
) -> tuple[Aim, ...]:
    """Rolls for what was not chosen, again whenever the die gives one that cannot be taken, and logs them all."""
    table, word = (SECRET, "secret") if secretly else (DECLARED, "declared")
    aims, terms, victims = list(chosen), [], encounter.others(player)
    while len(aims) < wanted:
        purpose = f"{roll_prefix(encounter)}{word}/{player}/{len(aims) + 1}"
        faces: list[int] = []
        free = set(_open_to(table, encounter, player)) - {aim.objective for aim in aims}
        while not faces or list(table)[faces[-1] - 1] not in free:
            label = (
                "" if secretly else f"Objective {len(aims) + 1} of {context.players[player]}{', again' * bool(faces)}"
            )
            faces.append(context.dice.roll(f"{purpose}/{len(faces) + 1}", len(table), label))
        victim = context.dice.roll(f"{purpose}/victim", len(victims)) if len(victims) > 1 else 1
        aims.append(Aim(list(table)[faces[-1] - 1], victims[victim - 1]))
        terms.append(Term(name_of(aims[-1], encounter, context.players), "+1", "SZ-14", tuple(faces)))
    workings = [Working("Objectives rolled", len(terms), tuple(terms))] if terms else []
    names = listed(name_of(aim, encounter, context.players) for aim in aims) or "none"
    text = f"{word.capitalize()} objectives for {context.players[player]}: {names}."
    context.log(text, "SZ-14", *workings, to=(player,) if secretly else ())
    return tuple(aims)


def settle_declared(context: Context[SeaZones], encounter: Encounter) -> None:
    wanted = context.game.settings.size(encounter.size).declared
    for player in encounter.asked:
        side = encounter.sides[player]
        side.declared = _completed(context, encounter, player, side.declared, wanted, secretly=False)
    if encounter.step == "declare":
        encounter.ask("counter", encounter.others(encounter.challenger) if wanted else [])
    else:
        encounter.ask(
            "base", [encounter.challenger] if encounter.sides[encounter.challenger].aim("base_assault") else []
        )


def open_secrets(context: Context[SeaZones], encounter: Encounter) -> None:
    rules, challenger = context.game.settings, encounter.challenger
    may_buy = [challenger] if context.game.fleets[challenger].xp >= rules.extra_secret_xp else []
    encounter.ask("secret", list(encounter.sides) if rules.size(encounter.size).secret else may_buy)


def settle_secrets(context: Context[SeaZones], encounter: Encounter) -> None:
    game = context.game
    for player in encounter.asked:
        sealed = game.sealed_aims.pop(player)
        if sealed.extra:
            spend_on(context, encounter, player, game.settings.extra_secret_xp, "another secret objective", "SZ-14")
            context.log(f"{context.players[player]} bought another secret objective.", "SZ-14")
        wanted = game.settings.size(encounter.size).secret + sealed.extra
        game.secret_aims[player] = _completed(context, encounter, player, sealed.chosen, wanted, secretly=True)
    encounter.ask("ends", [encounter.challenger])


ACTIONS: tuple[type[Action], ...] = (Declare, ChooseSecrets)
