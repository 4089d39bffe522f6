"""Arranging a game: its points (GX-12), its mission (GX-13, GX-14), and who answers for each side (GX-19)."""

from itertools import count
from typing import Annotated, Literal

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import GAMESMASTER
from warroom.engine.working import Term, Working
from warroom.rulesets.galaxy.rules.empire import penalty, planets_of, score_of
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.rolls import roll_off
from warroom.rulesets.galaxy.rules.settings import HouseRules, Mission
from warroom.rulesets.galaxy.rules.sides import audience, side_name
from warroom.rulesets.galaxy.rules.state import Battle, Conflict, Galaxy, Terms
from warroom.rulesets.galaxy.rules.view import GalaxyView

_FIRST_ROW = 2


def arrange(context: Context[Galaxy], conflict: Conflict, kind: Literal["defence", "natives", "duel"]) -> None:
    game, sides = context.game, (conflict.attacker, conflict.opponent)
    place = game.chart.by_id[conflict.location]
    conflict.stage = "battle"
    names = [str(context.players[sides[0]]), "the natives" if kind == "natives" else str(context.players[sides[1]])]
    penalties = (_penalty(context, sides[0], None), 0 if kind == "natives" else _penalty(context, sides[1], conflict))
    points = _points(names, penalties, game.settings), _points(names[::-1], penalties[::-1], game.settings)
    battle = game.battles[conflict.id] = Battle(
        conflict.id, game.turn, conflict.location, kind, sides, points, Terms("", sides[1]), conflict.guest
    )
    battle.is_raid = game.fleets[sides[0]].status == "rebel"
    readers = audience(game, battle)
    versus = " v ".join(side_name(battle, side, context.players) for side in sides)
    brief(
        context, readers, f"Battle at {place}: {versus}, {points[0].total:,} v {points[1].total:,}.", "GX-12", *points
    )

    defender = sides[1]
    if kind == "duel":
        defender, workings = roll_off(context, list(sides), f"defender {battle.id}", "GX-14")
        brief(context, readers, f"{context.players[defender]} won the roll-off, and defends.", "GX-14", *workings)
    roller, tie_break = _roller(context, battle)
    mission, rolls = _roll_mission(context, battle)
    battle.terms, battle.chooser = Terms(mission.name, defender), roller if mission.kind == "choice" else ""
    text = f"The mission: {mission.name}, rolled for {side_name(battle, roller, context.players)}."
    brief(context, readers, text, "GX-13", *tie_break, *rolls)


def _penalty(context: Context[Galaxy], player: str, defended: Conflict | None) -> int:
    game, relief = context.game, context.game.settings.garrison_relief
    total = penalty(planets_of(game.planets, player), game.settings).total
    if defended and defended.owner == player and "garrison" in game.planets[defended.location].installed:
        text = (
            f"The garrison takes the penalty of {context.players[player]} from {total}% to {max(0, total - relief)}%."
        )
        brief(context, [player], text, "GX-27")
        return max(0, total - relief)
    return total


def points_after(penalty_gap: int, rules: HouseRules) -> int:
    return -(-rules.base_points * (100 - min(penalty_gap, rules.penalty_cap)) // 100)


def _points(names: list[str], penalties: tuple[int, int], rules: HouseRules) -> Working:
    """For the first-named side. Each sees the other's penalty, but not what it comes from."""
    gap = max(0, penalties[0] - penalties[1])
    share = min(gap, rules.penalty_cap)
    total = points_after(gap, rules)
    reason = (
        f"The difference, {share}%{f' at most (of {gap}%)' if gap > share else ''}" if gap else "No greater penalty"
    )
    terms = (
        Term("A full army", f"{rules.base_points:,}", "GX-12"),
        *(Term(f"Penalty of {name}", f"{percent}%", "GX-12") for name, percent in zip(names, penalties, strict=True)),
        Term(reason, f"−{rules.base_points - total:,}", "GX-12"),
    )
    return Working(f"Points for {names[0]}", total, terms)


def _roller(context: Context[Galaxy], battle: Battle) -> tuple[str, tuple[Working, ...]]:
    """The side with fewer CP. Natives have none."""
    first, second = battle.sides
    cp = score_of(context.game, first).cp, 0 if battle.kind == "natives" else score_of(context.game, second).cp
    if cp[0] != cp[1]:
        return first if cp[0] < cp[1] else second, ()
    winner, workings = roll_off(
        context, [first, second], f"roller {context.game.conflicts[battle.id].attempt}", "GX-13"
    )
    return battle.other(winner), workings


def _roll_mission(context: Context[Galaxy], battle: Battle) -> tuple[Mission, list[Working]]:
    attempt = context.game.conflicts[battle.id].attempt
    workings = []
    for throw in count(1):
        faces = tuple(
            context.dice.roll(f"mission {attempt} throw {throw} die {die}", label=f"Mission, die {die}")
            for die in (1, 2)
        )
        mission = context.game.settings.missions[sum(faces) - _FIRST_ROW]
        is_fair = battle.kind != "duel" or mission.kind != "lopsided"
        title = mission.name if is_fair else f"{mission.name}, too lopsided"
        workings.append(Working(title, sum(faces), (Term("2D6", str(sum(faces)), "GX-13", faces),)))
        if is_fair:
            break
    return mission, workings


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
        labels = {side: str(view.players[side]) for side in battle.sides} if battle.kind == "duel" else {}
        why_not = "One of the two sides defends." if labels else "The planet's side is always the defender."
        return {"defenders": Choices(labels, lambda _: why_not, "GX-14")}

    def apply(self, context: Context[Galaxy]) -> None:
        battle, side = context.game.battles[context.subject], context.owners[0]
        terms = Terms(self.mission, self.defender or battle.terms.defender)
        lopsided = [each.name.casefold() for each in context.game.settings.missions if each.kind == "lopsided"]
        is_fair = terms.defender == battle.terms.defender and (
            battle.kind != "duel" or terms.mission.casefold() not in lopsided
        )
        if side == GAMESMASTER or (side == battle.chooser and is_fair):
            _set_terms(context, battle, terms, f"chosen by {context.actor}")
        else:
            battle.proposer, battle.proposal, battle.proposals = side, terms, battle.proposals + 1
            text = f"{context.player} proposes the mission {_in_words(context, battle, terms)}."
            context.log(text, "GX-13", to=audience(context.game, battle))


class Agree(Action, frozen=True, tag="agree"):
    label = "Agree"

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        _set_terms(context, battle, battle.proposal or battle.terms, "as agreed")


class Disagree(Action, frozen=True, tag="disagree"):
    label = "Keep the mission"

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        battle.proposer, battle.proposal = "", None
        text = f"The mission stays “{battle.terms.mission}”, since {context.actor} would rather keep it."
        context.log(text, "GX-13", to=audience(context.game, battle))


def _set_terms(context: Context[Galaxy], battle: Battle, terms: Terms, how: str) -> None:
    battle.terms, battle.chooser, battle.proposer, battle.proposal = terms, "", "", None
    brief(
        context,
        audience(context.game, battle),
        f"The mission is now {_in_words(context, battle, terms)}, {how}.",
        "GX-13",
    )


def _in_words(context: Context[Galaxy], battle: Battle, terms: Terms) -> str:
    return f"“{terms.mission}”" + (
        f", with {context.players[terms.defender]} defending" if battle.kind == "duel" else ""
    )
