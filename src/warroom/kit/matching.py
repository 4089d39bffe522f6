"""Finding the card that a list means, when each program has its own name for it."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

_FILLER = {"class", "squadron", "the", "com", "off", "type", "mk", "mark"}
_CLOSE = 0.88


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    bare = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    # "CR90A" is "CR90 A".
    words = (word.removesuffix("s") or word for word in re.findall(r"[0-9]+|[^\W0-9]+", bare) if word != "class")
    return tuple(word for word in words if word not in _FILLER)


def _spelt_out(wanted: tuple[str, ...], name: tuple[str, ...]) -> set[str]:
    """With "HSC" as the three words of `name` that it stands for."""
    long = [word for word in name if len(word) > 3]
    initials = "".join(word[0] for word in long)
    starts = {word: initials.find(word) if len(word) > 2 else -1 for word in wanted}
    return {each for word, at in starts.items() for each in (long[at : at + len(word)] if at >= 0 else (word,))}


def likeness(wanted: str, name: str) -> float:
    """2 for the same words, over 1 if one has all of the other's, a little under 1 for a slip in spelling, or 0."""
    if "".join(_words(wanted)) == "".join(_words(name)) != "":
        return 2
    one, other = _spelt_out(_words(wanted), _words(name)), set(_words(name))
    if one and other and (one <= other or other <= one):
        return 1 + len(one & other) / len(one | other)
    # Numerals and single letters tell variants apart, so they are never a slip.
    if any(len(word) < 4 for word in one ^ other) and not one & other:
        return 0
    spelling = SequenceMatcher(None, "".join(sorted(one)), "".join(sorted(other)))
    is_variant = all(len(word) < 4 for word in one ^ other)
    return ratio if not is_variant and spelling.quick_ratio() >= _CLOSE and (ratio := spelling.ratio()) >= _CLOSE else 0


def best_match(wanted: str, names: Sequence[str], bonuses: Sequence[float] = ()) -> int | None:
    """The index of the likeliest, unless two are as likely. `bonuses` add to any that are alike at all."""
    scores = [
        (score := likeness(wanted, name)) and score + (bonuses[n] if bonuses else 0) for n, name in enumerate(names)
    ]
    best = max(scores, default=0)
    return scores.index(best) if best and scores.count(best) == 1 else None
