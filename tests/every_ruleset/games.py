"""Bot campaigns, played once and shared by the tests."""

from dataclasses import dataclass, field
from functools import cache
from random import Random

from warroom.club.members import Join, OpenJoining
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.lab.bot_club import BotClub

SIZES = (2, 3, 4, 5, 7)
# These first games keep the state after every move.
WHOLE_GAMES = 4
FEWEST_GAMES = 20
MOST_GAMES = 400
# By the game's number, the sizes of its sides. Game 3 is a whole game, and game 17 has a latecomer.
_SIDES = {3: (3, 2), 7: (2, 2), 14: (3, 2, 2), 17: (2, 2)}
# From this number on every game has two sides, so that an action that only allies have can be pinned too.
_FIRST_OF_ALL_WITH_SIDES = 200
# Games that are known to meet a rare action or ending. They are tried first, which saves searching for them again.
_RARE_GAMES = {
    "convoy-war": (23, 142, 218, 252, 307),
    "galaxy": (26, 28, 33, 38, 53, 57, 67, 72, 90),
    "hex-conquest": (24, 33, 48),
    "sea-zones": (23, 25, 125),
    "sector-war": (23, 53),
}


@dataclass
class Game:
    seed: str
    settings: object
    moves: list = field(default_factory=list)
    # By the index of the move that led to it.
    saves: dict = field(default_factory=dict)
    # Indexes at which some mix of offers first arose, so that rare tasks are tried as well as common ones.
    novel: list = field(default_factory=list)
    outcome: object = None
    # Their sizes at the start.
    sides: tuple = ()


@cache
def games(ruleset):
    """At least 20, and then more until every action and ending has been met, if that takes no more than 400."""
    played, offers_met, unmet = [], set(), {*ruleset.actions, *ruleset.lab.endings}
    for number in dict.fromkeys((*range(FEWEST_GAMES), *_RARE_GAMES.get(ruleset.key, ()), *range(MOST_GAMES))):
        if len(played) >= FEWEST_GAMES and not unmet:
            break
        # Of the first four, the last has options on, and sides.
        variants = (*[ruleset.settings()] * 3, *ruleset.lab.variants)
        game = Game(f"suite {number}", variants[number % len(variants)])
        campaign = new_campaign(ruleset, "Test", game.settings, game.seed)
        club, players = BotClub(ruleset, Random(game.seed)), SIZES[number % len(SIZES)]
        game.sides = _sides_of(number, players)
        moves = club.play_out(campaign, players, game.seed, game.sides)
        for index, move in enumerate(with_a_latecomer(moves, club, campaign, game.seed) if number % 6 == 5 else moves):
            game.moves.append(move)
            tasks = ruleset.open_tasks(campaign)
            offers = {(campaign.status, task.kind, offer, task.waits) for task in tasks for offer in task.offers}
            if offers - offers_met:
                game.novel.append(index)
            if offers - offers_met or number < WHOLE_GAMES:
                game.saves[index] = saves.dump(ruleset, campaign)
            offers_met |= offers
        game.outcome = campaign.outcome
        unmet -= {*(type(move.action) for move in game.moves), game.outcome and game.outcome.ending}
        played.append(game)
    return played


def _sides_of(number, players):
    if number >= _FIRST_OF_ALL_WITH_SIDES:
        return (players - players // 2, players // 2)
    return _SIDES.get(number, ())


def with_a_latecomer(moves, club, campaign, seed):
    for move in moves:
        yield move
        if campaign.status == "running" and not campaign.people.takes_latecomers:
            for late in (Move(GAMESMASTER, None, OpenJoining()), Move(GUEST, None, Join("Zed"))):
                perform(club.ruleset, campaign, late, Dice(seed))
                yield late


def replay(ruleset, name, settings, seed, moves):
    campaign = new_campaign(ruleset, name, settings, seed)
    for move in moves:
        perform(ruleset, campaign, move, Dice(seed))
    return campaign


def whole_games(ruleset):
    return games(ruleset)[:WHOLE_GAMES]


def novel_saves(ruleset):
    return [game.saves[index] for game in games(ruleset) for index in game.novel]


def steps_of(game):
    """Each move after the first, with the saves before and after it."""
    return ((game.saves[index - 1], game.moves[index], game.saves[index]) for index in range(1, len(game.moves)))


def seats_in(campaign):
    return [GAMESMASTER, *campaign.players]


def another_value(field):
    if field.rows:
        return field.default[::-1]
    if field.kind == "text":
        return "Something else"
    if field.kind == "list":
        return field.default[:-1] + (() if field.parts[0].kind == "text" else (int(not field.default[-1]),))
    if field.options:
        return next(option for option in field.options if option != field.default)
    return field.default + (1 if field.default < field.most else -1)
