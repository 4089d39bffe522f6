"""What a line of the log is to the news, the sheets and the chronicle. Its event says, unless it is of format 1."""

from msgspec import Struct
from msgspec.structs import astuple

from warroom.engine.log import Line
from warroom.engine.results import BattleSettled
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Player
from warroom.history import format_1


def is_result(ruleset: Ruleset, line: Line) -> bool:
    if line.has_event:
        return isinstance(line.event, BattleSettled)
    return format_1.is_result(ruleset, line)


def is_news(ruleset: Ruleset, line: Line) -> bool:
    """Whether the line is worth a place in the club's chat and on the big screen."""
    return line.loud or is_result(ruleset, line)


def is_history(ruleset: Ruleset, line: Line, *, lifts_fog: bool) -> bool:
    """Whether the chronicle tells of the line. With the fog lifted it tells the truth, and leaves hearsay out."""
    if not line.has_event:
        return format_1.is_history(ruleset, line)
    if lifts_fog and line.event.is_hearsay:
        return False
    return bool(line.event.is_history)


def is_routine(line: Line) -> bool:
    if line.has_event:
        return bool(line.event.is_routine)
    return format_1.is_routine(line)


def is_about(line: Line, player: Player) -> bool:
    if line.has_event:
        return _names(line.event, player)
    return format_1.is_about(line, player)


def _names(fact: Struct | tuple[object, ...], player: Player) -> bool:
    """Whether the player is anywhere inside that fact."""
    for part in astuple(fact) if isinstance(fact, Struct) else fact:
        if isinstance(part, Player):
            if part.id == player.id:
                return True
        elif isinstance(part, (Struct, tuple)) and _names(part, player):
            return True
    return False


def turn_of(line: Line) -> int:
    """Gives the turn that the line belongs to. A battle may be settled in a later turn than its own."""
    if isinstance(line.event, BattleSettled):
        return int(line.event.result.turn)
    return line.turn
