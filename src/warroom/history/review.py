"""Showing what an amendment or a rewind would do, before it is saved (CO-6)."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from warroom.club.advancing import conclude
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.game_values import Difference, Values, differences
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.fields import describe
from warroom.engine.log import Line, Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.side_standings import rank_sides
from warroom.engine.state import ALL_SECRETS, GAMESMASTER, PUBLIC, Campaign
from warroom.engine.view_builder import view_for
from warroom.history.conflicts import Conflict
from warroom.history.log_changes import compare
from warroom.history.playthrough import take_play
from warroom.history.replay import Amendment, play_amended
from warroom.history.rewinding import later_amendments, replay_keeping_amendments, rewind_target
from warroom.history.timeline import History

MOST_SHOWN = 200
_LONGEST_HOUSE_RULE = 40


@dataclass
class Review:
    differences: list[Difference]
    conflicts: list[Conflict] = field(default_factory=list)
    # The lines of the log that would no longer hold, and those that would be new.
    unwritten: list[Line] = field(default_factory=list)
    written: list[Line] = field(default_factory=list)
    # What each proposal makes the log say, by its entry and, if it is put in before that, its task.
    outcomes: dict[tuple[int, str], list[Line]] = field(default_factory=dict)
    # The later amendments that a rewind keeps, or those that it loses because they cannot be played again.
    kept: list[Change] = field(default_factory=list)
    lost: list[Change] = field(default_factory=list)
    # The position that would result. None if its reader may not see every secret.
    after: Campaign[Any] | None = None


def review(ruleset: Ruleset, campaign: Campaign[Any], action: Amend | Rewind, seed: str, history: History) -> Review:
    """Works out all that a correction would do, for someone who may see every secret."""
    if isinstance(action, Amend):
        amendment = play_amended(ruleset, history, seed, action.changes)
        return _review_of(ruleset, campaign, amendment.now.campaign, seed, amendment)
    target = rewind_target(history, action)
    kept = replay_keeping_amendments(ruleset, history, seed, action.to)
    if kept is None:
        found = _review_of(ruleset, campaign, target, seed)
        found.lost = later_amendments(history, action.to)
        return found
    found = _review_of(ruleset, campaign, kept.now.campaign, seed)
    found.kept = list(kept.changes)
    found.conflicts = kept.conflicts
    return found


def _review_of(
    ruleset: Ruleset, campaign: Campaign[Any], corrected: Campaign[Any], seed: str, amendment: Amendment | None = None
) -> Review:
    after = saves.copy(ruleset, campaign)
    take_play(after, corrected)
    context = MoveContext(after, GAMESMASTER, 0, Dice(seed), ruleset=ruleset)
    conclude(context)
    glossary = ruleset.interface.glossary
    changed = changed_headlines(headlines(ruleset, campaign, GAMESMASTER), headlines(ruleset, after, GAMESMASTER))
    changed += islice(differences(Values(campaign, glossary), Values(after, glossary)), MOST_SHOWN)
    if amendment is None:
        return Review(changed, written=context.lines_in(ALL_SECRETS), after=after)
    was = amendment.was.logged
    now = amendment.now.logged + context.logged
    gone, new = compare(was, now)
    outcomes = {key: _each_once(logged) for key, logged in amendment.outcomes.items()}
    return Review(changed, amendment.conflicts, _each_once(gone), _each_once(new), outcomes, after=after)


def _each_once(logged: list[Logged]) -> list[Line]:
    """Leaves out the copies of a secret line that each of its readers has."""
    return [each.line for each in logged if each.stream in (PUBLIC, ALL_SECRETS)][:MOST_SHOWN]


def headlines(ruleset: Ruleset, campaign: Campaign[Any], seat: str) -> dict[str, str]:
    """Gives what matters most about a position, by name: its stage, who plays, its house rules and its standings."""
    facts = {"The campaign": _stage(ruleset, campaign)}
    for player in campaign.players.values():
        facts[player.name] = "left" if player.id in campaign.gone else "playing"
        side = campaign.game.sides.of(player.id)
        facts[f"{player.name} › Side"] = side.name if side else "none"
    for rule in describe(ruleset.settings).parts:
        value = str(getattr(campaign.game.settings, rule.attribute))
        facts[f"House rules › {rule.title}"] = value[:_LONGEST_HOUSE_RULE]
    view = view_for(ruleset, campaign, seat)
    standings = ruleset.standings(view)
    for row in rank_sides(view, standings):
        facts[f"Sides › {row.side.name} › {row.figures[0].title}"] = f"{row.score:,}"
    for standing in standings:
        for figure in standing.figures:
            facts[f"{campaign.players[standing.player].name} › {figure.title}"] = f"{figure.total:,}"
    return facts


def changed_headlines(before: dict[str, str], after: dict[str, str]) -> list[Difference]:
    shared = (name for name in before if name in after)
    return [Difference(name, before[name], after[name]) for name in shared if before[name] != after[name]]


def _stage(ruleset: Ruleset, campaign: Campaign[Any]) -> str:
    game = campaign.game
    if campaign.status == "setup":
        return "setting up"
    if campaign.status == "ended":
        return "ended"
    if not game.turn:
        return "running"
    step = ruleset.phases.get(game.phase, game.phase)
    return f"turn {game.turn}, {step.lower()}"
