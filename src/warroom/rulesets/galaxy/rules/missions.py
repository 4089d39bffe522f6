"""Changing a battle's mission, or who defends in it (GX-13, GX-14)."""

from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import GAMESMASTER, Player
from warroom.rulesets.galaxy.rules.events.battles import MissionChanged, MissionKept, MissionProposed
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Battle, Galaxy, Terms
from warroom.rulesets.galaxy.rules.view import GalaxyView


class Propose(Action, frozen=True, tag="propose"):
    """Needs the other side's agreement, unless it is the gamesmaster's, or the roller's free choice."""

    label = "Change the mission"
    mission: Annotated[
        str, about("Mission", "One that you agree on, or have rolled on another table.", min_length=1, max_length=60)
    ]
    defender: Annotated[str | None, one_of("defenders", "Who defends")] = None

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        battle = view.game.battles[subject]
        if not battle.is_between_fleets:
            return {"defenders": Choices({}, lambda _: "The planet's side is always the defender.", "GX-14")}
        labels = {party: str(view.players[party]) for party in battle.parties}
        return {"defenders": Choices(labels, lambda _: "One of the two sides defends.", "GX-14")}

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        battle = game.battles[context.subject]
        party = party_answering(battle, context.owners[0])
        terms = Terms(self.mission, self.defender or battle.terms.defender)
        if party == GAMESMASTER or (party == battle.chooser and _is_free_choice(battle, terms, game.settings)):
            _set_terms(context, battle, terms, chosen_by=context.actor)
            return
        battle.proposer = party
        battle.proposal = terms
        battle.proposals += 1
        proposed = MissionProposed(context.player, terms.mission, _chosen_defender(context, battle, terms))
        context.emit(proposed, to=game.audience(battle))


class Agree(Action, frozen=True, tag="agree"):
    label = "Agree"

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        _set_terms(context, battle, battle.proposal or battle.terms, chosen_by=None)


class Disagree(Action, frozen=True, tag="disagree"):
    label = "Keep the mission"

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        _close_proposal(battle)
        context.emit(MissionKept(battle.terms.mission, context.actor), to=context.game.audience(battle))


def party_answering(battle: Battle, seat: str) -> str:
    """Gives the party that a task's first owner speaks for. The gamesmaster speaks for none, and stays as they are."""
    return battle.party_of(seat) if seat in battle.players else seat


def _is_free_choice(battle: Battle, terms: Terms, rules: HouseRules) -> bool:
    """Whether a roller may set these terms alone: the defender stays, and two fleets get no lopsided mission."""
    if terms.defender != battle.terms.defender:
        return False
    lopsided = [mission.name.casefold() for mission in rules.missions if mission.kind == "lopsided"]
    return not battle.is_between_fleets or terms.mission.casefold() not in lopsided


def _set_terms(context: Context[Galaxy], battle: Battle, terms: Terms, chosen_by: Player | None) -> None:
    battle.terms = terms
    battle.chooser = ""
    _close_proposal(battle)
    changed = MissionChanged(terms.mission, _chosen_defender(context, battle, terms), chosen_by)
    brief(context, context.game.audience(battle), changed)


def _close_proposal(battle: Battle) -> None:
    battle.proposer = ""
    battle.proposal = None


def _chosen_defender(context: Context[Galaxy], battle: Battle, terms: Terms) -> Player | None:
    """Gives the defender if that is the parties' to choose, as it is only between two fleets."""
    return context.players[terms.defender] if battle.is_between_fleets else None
