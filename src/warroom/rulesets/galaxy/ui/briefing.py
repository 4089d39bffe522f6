"""A player's briefing. The log names everyone, since the gamesmaster reads it too, but this speaks to its reader."""

import re
from functools import lru_cache

from msgspec.structs import replace

from warroom.engine.log import Line
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet

_PHRASES = {
    "The fleet of {}": "Your fleet",
    "A probe of {}": "Your probe",
    "The scanner of {}": "Your scanner",
    "the penalty of {}": "your penalty",
    "held by {}": "yours",
    "{}, who was silent,": "Being silent, {}",
}
_VERBS = {"presses": "press", "does": "do", "has": "have", "was": "were", "is": "are", "misses": "miss"} | {
    f"{verb}s": verb for verb in "attack back challenge defend free start take turn win".split()
}


def briefing(view: GalaxyView) -> dict[str, Line]:
    """The latest developments first, and then the move that led to them."""
    if view.me not in view.game.fleets:
        return {}
    me, lines = str(view.players[view.me or ""]), my_fleet(view).briefing
    ordered = [
        *(line for line in reversed(lines) if line.turn == view.turn),
        *(line for line in lines if line.turn < view.turn),
    ]
    return {line.text: replace(line, text=_to_the_reader(line.text, me)) for line in ordered}


@lru_cache(maxsize=1024)
def _to_the_reader(text: str, me: str) -> str:
    for phrase, yours in _PHRASES.items():
        text = text.replace(phrase.format(me), yours.format(me))

    def clause(found: re.Match[str]) -> str:
        verbs = re.sub(r"(?<=^ )\w+|(?<= and )\w+", lambda verb: _VERBS.get(verb[0], verb[0]), found[2])
        return f"{found[1]}{'You' if found[1] in ('', '. ') else 'you'}{verbs}"

    # Where the reader is a clause's subject, its verbs change too, up to the next name or full stop.
    text = re.sub(
        rf"(^|[.:,] |and ){re.escape(me)}([^.\ue000-\ue0ff]*?)(?=\.|(?:, and )?[\ue000-\ue0ff]|$)", clause, text
    )
    return text.replace(me, "you")
