"""The public leader board, and the gamesmaster's secret diary of every turn's scores (GX-26)."""

import msgspec

from warroom.engine.context import Context
from warroom.engine.records import EVERYONE, Records
from warroom.rulesets.galaxy.rules.empire import scores
from warroom.rulesets.galaxy.rules.events.empires import LeaderBoardPosted
from warroom.rulesets.galaxy.rules.state import Galaxy, Score
from warroom.rulesets.galaxy.rules.view import GalaxyView

# The kind of the diary's records, which are numbered by turn.
DIARY = "diary"


def post_leader_board(context: Context[Galaxy]) -> None:
    game = context.game
    if game.turn >= game.settings.board_from_turn:
        game.leader_board = scores(game)
        game.leader_board_turn = game.turn
        context.emit(LeaderBoardPosted())
        context.record_scores()


def write_diary(context: Context[Galaxy]) -> None:
    context.record(DIARY, EVERYONE, context.game.turn, scores(context.game), is_secret=True)


def read_diary(records: Records, until: int, most: int) -> dict[int, dict[str, Score]]:
    """Gives the scores of up to `most` turns, from turn `until` back. It is empty for a seat that may not read it."""
    found = records.records(DIARY, EVERYONE, until, most)
    return {turn: msgspec.json.decode(data, type=dict[str, Score]) for turn, data in found}


def true_scores(view: GalaxyView, records: Records) -> dict[int, dict[str, int]]:
    """Gives each player's CP after every turn of a campaign that has ended, to a seat that may read the diary."""
    diary = read_diary(records, view.turn, view.turn)
    if not diary:
        return {}
    # An earlier Warroom left the last turn out of the diary if the gamesmaster ended the campaign during it.
    diary[view.turn] = view.game.leader_board
    return {turn: {player: score.cp for player, score in diary[turn].items()} for turn in sorted(diary)}
