"""Finding the card that a list means, when each program has its own name for it."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

# The likeness of two names with the same words, and the least of two where one has all of the other's.
SAME_WORDS = 2
SHARED_WORDS = 1
# How alike two spellings must be, from 0 to 1, to count as a slip.
_CLOSE_SPELLING = 0.88
# Shorter words are numerals and letters that tell variants apart, such as "II" or "A".
_SHORTEST_FULL_WORD = 4
_FEWEST_INITIALS = 3
_FILLER = {"class", "squadron", "the", "com", "off", "type", "mk", "mark"}
_APOSTROPHES_AND_ACCENTS = re.compile(r"['’\u0300-\u036f]")
# Digits and letters make separate words, so that "CR90A" is "CR90 A".
_WORD = re.compile(r"[0-9]+|[^\W0-9]+")


def best_match(wanted: str, names: Sequence[str], bonuses: Sequence[float] = ()) -> int | None:
    """Gives the index of the likeliest name, unless two are as likely. `bonuses` add to any that are alike at all."""
    scores = [likeness(wanted, name) for name in names]
    for index, bonus in enumerate(bonuses):
        if scores[index]:
            scores[index] += bonus
    best = max(scores, default=0)
    if not best or scores.count(best) > 1:
        return None
    return scores.index(best)


def likeness(wanted: str, name: str) -> float:
    """Scores 2 for the same words, over 1 if one has all of the other's, a little under 1 for a slip, or else 0."""
    letters = "".join(_words(wanted))
    if letters and letters == "".join(_words(name)):
        return SAME_WORDS
    wanted_words = _with_initials_spelt_out(_words(wanted), _words(name))
    name_words = set(_words(name))
    shared = wanted_words & name_words
    if shared and shared in (wanted_words, name_words):
        return SHARED_WORDS + len(shared) / len(wanted_words | name_words)
    return _likeness_of_spelling(wanted_words, name_words)


def _likeness_of_spelling(one: set[str], other: set[str]) -> float:
    are_short = [len(word) < _SHORTEST_FULL_WORD for word in one ^ other]
    # A difference in short words alone marks a variant, and is never a slip.
    if all(are_short) or (any(are_short) and one.isdisjoint(other)):
        return 0
    spelling = SequenceMatcher(None, "".join(sorted(one)), "".join(sorted(other)))
    if spelling.quick_ratio() < _CLOSE_SPELLING:
        return 0
    ratio = spelling.ratio()
    return ratio if ratio >= _CLOSE_SPELLING else 0


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """Lists the words that matter in a name: in lower case, singular, and without accents."""
    unaccented = _APOSTROPHES_AND_ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    words = [word for word in _WORD.findall(unaccented) if word not in _FILLER]
    singulars = [word.removesuffix("s") or word for word in words]
    return tuple(word for word in singulars if word not in _FILLER)


def _with_initials_spelt_out(wanted: tuple[str, ...], name: tuple[str, ...]) -> set[str]:
    """Replaces a word such as "HSC" with the three words of `name` that it stands for."""
    full_words = [word for word in name if len(word) >= _SHORTEST_FULL_WORD]
    initials = "".join(word[0] for word in full_words)
    words: set[str] = set()
    for word in wanted:
        if len(word) >= _FEWEST_INITIALS and word in initials:
            start = initials.index(word)
            words.update(full_words[start : start + len(word)])
        else:
            words.add(word)
    return words
