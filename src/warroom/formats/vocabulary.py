"""The words that lists use for their own structure. All are matched whatever their case."""

import re

# These two are for use inside other patterns.
POINTS = r"(?:point\(s\)|pts?|points?|punkte?|punkt(?:y|ów)|puntos?|punti|pontos?|pkte?|ptos?|очков|очк[аи])(?!\w)"
SIZE = r"(?:small|medium|large|massive)"

_POINTS = re.compile(rf"{POINTS}\.?", re.IGNORECASE)
_ARMY_SECTIONS = (
    r"hq|headquarters|troops?|elites?|fast attack|heavy support|dedicated transports?|battleline|other datasheets"
    r"|(?:epic )?hero(?:es)?|characters?|leaders|lords|core|special|rare|infantry|cavalry|vehicles?|monsters?|beasts?"
    r"|behemoths?|artillery|war machines|(?:general['’]s )?regiments?|warbands?"
)
_OTHER_SECTIONS = (
    r"squadrons|ships|escorts|flyers|fighters|commanders|operatives|corps|special forces|support|heavy|allies|allied"
    r"|mercenaries|auxiliary|auxiliaries|reserves?|configuration|faction terrain|fortifications?|attached|other|units"
    rf"|naval|aerial|armoured|battle ?(?:group|fleet)|detachment|platoon|group|{SIZE}s?"
)
_SECTION_ENDING = r"(?: (?:units?|choices?|ships|models|force|section))?(?: #?[0-9]{1,2})?"
_ARMY_SECTION = re.compile(rf"(?:{_ARMY_SECTIONS}){_SECTION_ENDING}", re.IGNORECASE)
_SECTION = re.compile(rf"(?:{_ARMY_SECTIONS}|{_OTHER_SECTIONS}){_SECTION_ENDING}", re.IGNORECASE)
_TITLE = re.compile(
    r"\b(?:list|liste|lista|roster)\b|\b(?:army|fleet|force|host|armada|armee|armée)(?: of\b| ?[-:–#0-9]|$)",
    re.IGNORECASE,
)
_LIMIT = re.compile(
    r"(?:battle size\W.*)|strike force|incursion|onslaught|combat patrol|force de frappe|einsatzverband", re.IGNORECASE
)
_STATISTIC = re.compile(
    r"(?:(?:total|number of|unit|model|army) ){0,2}"
    r"(?:wounds|drops|models|units|count|size|strength|activations|auxiliaries|allies|reinforced units|version|date"
    r"|(?:order )?dice|orders|build id|generated"
    r"|(?:command|hull|half|victory|reinforcement|detachment) points|cp|pl|power level|hp|hull|break point|qty|quantity"
    rf"|(?:{POINTS} )?(?:limit|remaining|left|unspent|spare|stash|max|maximum|allowed)(?: {POINTS})?)"
    r"(?: ?[:=] ?| )[0-9]",
    re.IGNORECASE,
)
# "Dave, round 2", "March 2027" and "App: v1.17.0 (3)".
_DATE_OR_VERSION = re.compile(
    r"\b(?:round|turn|week|game) [0-9]$|\bv[0-9]+\.[0-9]+\.[0-9]+(?: \([0-9]+\))?(?:$| \|)"
    r"|\b(?:jan|feb|march|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:r?uary|il|ust|ober|ember)? 20[0-9]{2}$",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"\W{0,3}(?:(?:exported|created|generated|built|made) (?:with|by|using|from)|export[ée] avec|exportiert mit)\b",
    re.IGNORECASE,
)


def is_points(word: str) -> bool:
    return bool(_POINTS.fullmatch(word.strip()))


def is_section(name: str) -> bool:
    """Tells whether a name is one that heads a group of units, such as "Core Units" or "Regiment 2"."""
    return bool(_SECTION.fullmatch(name.strip(" :")))


def is_army_section(name: str) -> bool:
    return bool(_ARMY_SECTION.fullmatch(name.strip(" :")))


def is_title(name: str) -> bool:
    """Tells whether a name is that of a whole list, as "Home Fleet" is and "Fleet Carrier" is not."""
    return bool(_TITLE.search(name))


def is_limit(name: str) -> bool:
    """Tells whether a name is that of a size of game, whose points are a limit and not a cost."""
    return bool(_LIMIT.fullmatch(name))


def is_statistic(line: str) -> bool:
    """Tells whether a line gives a figure that is no cost, such as "Wounds: 110"."""
    return bool(_STATISTIC.match(line) or _DATE_OR_VERSION.search(line))


def is_surely_statistic(line: str) -> bool:
    """Tells the same as `is_statistic`, but needs a colon, since "Max 80" could be a unit."""
    return bool((":" in line and _STATISTIC.match(line)) or _DATE_OR_VERSION.search(line))


def is_footer(line: str) -> bool:
    """Tells whether a line is a builder's signature."""
    return bool(_FOOTER.match(line))
