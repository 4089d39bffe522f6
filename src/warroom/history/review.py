"""Showing what an amendment or a rewind would do, before it is saved (CO-6)."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from warroom.club.advancing import conclude
from warroom.club.corrections import Amend, Rewind
from warroom.club.game_values import Difference, Values, differences
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.fields import describe
from warroom.engine.log import Line, Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import ALL_SECRETS, GAMESMASTER, PUBLIC, Campaign
from warroom.engine.view_builder import view_for
from warroom.history.conflicts import Conflict
from warroom.history.correcting import logged_only_in
from warroom.history.playthrough import take_play
from warroom.history.replay import play_amended
from warroom.history.rewinding import rewind_target
from warroom.history.timeline import History

MOST_SHOWN = 200


@dataclass
class Review:
    """What an amendment or a rewind would do, for someone who may see every secret."""

    after: Campaign[Any]
    differences: list[Difference]
    conflicts: list[Conflict] = field(default_factory=list)
    unwritten: list[Line] = field(default_factory=list)
    written: list[Line] = field(default_factory=list)


def review(ruleset: Ruleset, campaign: Campaign[Any], action: Amend | Rewind, seed: str, history: History) -> Review:
    after = saves.copy(ruleset, campaign)
    amendment = play_amended(ruleset, history, seed, action.changes) if isinstance(action, Amend) else None
    if amendment:
        take_play(after, amendment.now.campaign)
    elif isinstance(action, Rewind):
        take_play(after, rewind_target(history, action))
    context = MoveContext(after, GAMESMASTER, 0, Dice(seed), ruleset=ruleset)
    conclude(context)
    found = [*_headlines(ruleset, campaign, after)]
    found += islice(
        differences(Values(campaign, ruleset.interface.glossary), Values(after, ruleset.interface.glossary)), MOST_SHOWN
    )
    if not amendment:
        return Review(after, found, written=context.lines_in(ALL_SECRETS))

    def lines(these: list[Logged], those: list[Logged]) -> list[Line]:
        return [each.line for each in logged_only_in(these, those) if each.stream in (PUBLIC, ALL_SECRETS)][:MOST_SHOWN]

    was, now = amendment.was.logged, amendment.now.logged
    return Review(after, found, amendment.conflicts, lines(was, now), lines(now + context.logged, was))


def _headlines(ruleset: Ruleset, before: Campaign[Any], after: Campaign[Any]) -> list[Difference]:
    def facts(campaign: Campaign[Any]) -> dict[str, str]:
        game, table = campaign.game, ruleset.standings(view_for(ruleset, campaign, GAMESMASTER))
        stage = f"turn {game.turn}, {ruleset.phases.get(game.phase, game.phase).lower()}" if game.turn else "running"
        found = {"The campaign": {"setup": "setting up", "ended": "ended"}.get(campaign.status, stage)}
        found |= {each.name: "left" if each.id in campaign.gone else "playing" for each in campaign.players.values()}
        found |= {
            f"House rules › {field.title}": str(getattr(game.settings, field.attribute))[:40]
            for field in describe(ruleset.settings).parts
        }
        return found | {
            f"{campaign.players[row.player].name} › {figure.title}": f"{figure.total:,}"
            for row in table
            for figure in row.figures
        }

    old, new = facts(before), facts(after)
    return [Difference(name, old[name], new[name]) for name in old if new.get(name, old[name]) != old[name]]
