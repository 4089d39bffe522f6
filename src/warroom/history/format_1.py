"""The reader of log lines in stored format 1, which have words but no event.

This is the only code that reads a sentence or a rule's id to learn what a line is. It describes what Warroom once
wrote, so it stays as it is however today's events are worded.
"""

from msgspec.structs import replace

from warroom.club.corrections import Correction
from warroom.engine.actions import Action
from warroom.engine.log import Line
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Player
from warroom.engine.text import MENTION, emblem_of

_AS_CORRECTED = "As corrected: "
_REOPENED = "The campaign is open again"
_CLUB_RULES = ("", "CO-2", "CO-3", "CO-4", "CO-5", "CO-6")


def is_as_corrected(line: Line) -> bool:
    """Whether an amendment wrote the line, in place of something that it took back."""
    return line.text.startswith(_AS_CORRECTED)


def tells_of(line: Line, replayed: Line) -> bool:
    """Whether the line reads as a replayed one does today. If that has been reworded since, there is no knowing."""
    return line.text.removeprefix(_AS_CORRECTED) == replayed.text


def is_result(ruleset: Ruleset, line: Line) -> bool:
    return ruleset.exports.is_format_1_result(replace(line, text=line.text.removeprefix(_AS_CORRECTED)))


def is_history(ruleset: Ruleset, line: Line) -> bool:
    """Whether the line is a result, or stands out and is not about the club's calendar."""
    is_about_the_calendar = line.rule == "CO-2" or line.text.startswith("Club night")
    return is_result(ruleset, line) or (line.loud and not is_about_the_calendar)


def is_routine(line: Line) -> bool:
    return line.rule in ("", "CO-3")


def is_clerical(line: Line, written_by: Action) -> bool:
    """Whether the line is the club's business. Such an action may also have set play going, and written of that."""
    if isinstance(written_by, Correction):
        return line.text.startswith(_REOPENED)
    return written_by.is_clerical and line.rule in _CLUB_RULES


def names_in(line: Line) -> list[str]:
    return list(dict.fromkeys(mention[2] for mention in MENTION.finditer(line.text)))


def is_about(line: Line, player: Player) -> bool:
    return any(emblem_of(mention[1]) == player.emblem for mention in MENTION.finditer(line.text))
