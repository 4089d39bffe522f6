"""Finds what could be the points on one line, in each of the ways that lists write them."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from math import prod

from warroom.formats.documents import Upgrade
from warroom.formats.vocabulary import POINTS, is_title


class Notation(Enum):
    """A way to write a price. Each value is an example."""

    WORDED = "Captain 80 pts"
    ROUND = "Captain (80)"
    SQUARE = "Captain [80]"
    AFTER_A_DASH = "Captain - 80"
    BEFORE_A_DASH = "80 - Captain"
    LAST_WORD = "Captain 80"
    FIRST_WORD = "80 Captain"


@dataclass(frozen=True, slots=True)
class Price:
    points: int
    notation: Notation
    # The rest of the line, on either side.
    before: str
    after: str
    # The opening bracket that it stands in, if any, or NEXT_LINE.
    bracket: str = ""
    # Whether it is for one of several. None if the line does not say.
    is_for_each: bool | None = None
    # The 3 of "3 x 25".
    copies: int = 0
    # The 10 of "(10 models, 90 pts)".
    models: int = 0
    # As in "96 + 37 = 133".
    includes_upgrades: bool = False
    # As in "+15 pts", which is never a unit's.
    is_surcharge: bool = False
    # As in "My 500 point army", which is never a unit's either.
    is_in_a_sentence: bool = False
    # The upgrades that are priced later on the same line.
    upgrades: tuple[Upgrade, ...] = ()


NEXT_LINE = "\n"
NUMBER = r"(?:[0-9]{1,3}[,.'’][0-9]{3}|[0-9]{1,6})(?:\.00?)?(?![0-9]|[,.][0-9])"
CURRENCY = rf"(?:{POINTS}|(?:credits|creds|cr|ducats|gold|gc|bv|pv|ss|threat|p)\b)\.?"
# A number, or a sum such as "2 x 13" or "96 + 37: 133".
_AMOUNT = rf"(?P<amount>{NUMBER}(?:(?: ?[x×*+] ?{NUMBER}){{1,12}}(?: ?[:=] ?{NUMBER})?)?)"
_STARTS_A_NUMBER = r"(?<![\w/])(?<![0-9][.,])"
_SIGN = r"(?P<sign>\+|(?<=[(\[])-)?"
_EACH = re.compile(r" ?(?:each|ea\b\.?|apiece|per \w+|/ ?(?:model|ship|each))", re.IGNORECASE)
_WORDED = (
    rf"{_SIGN}{_STARTS_A_NUMBER}{_AMOUNT}[ -]?{CURRENCY}",
    rf"(?:^|(?<=[^\w ])|(?<=[^\w ] ))(?:{POINTS}(?: cost| value)?|cost|bv|pv|pc) ?[:=] ?{_AMOUNT}(?: ?{CURRENCY})?",
)
_PATTERNS = {
    notation: [re.compile(pattern, re.IGNORECASE) for pattern in patterns]
    for notation, patterns in {
        Notation.WORDED: _WORDED,
        # Infinity puts a second cost first: "(0.5 | 18)".
        Notation.ROUND: [rf"(?<=\() ?(?:[0-9.]{{1,3}} ?\| ?)?{_SIGN}{_AMOUNT}(?= ?(?:each ?)?\))"],
        Notation.SQUARE: [rf"(?<=\[) ?{_SIGN}{_AMOUNT}(?= ?(?:each ?)?\])"],
        Notation.AFTER_A_DASH: [
            rf"(?: -|-(?= )|(?<=[a-z]{{3}})-|[–—=@…]|\.\.)"
            rf" ?{_SIGN}{_AMOUNT}(?=\.?$| each| [-–—(\[|]|[,:] )"
        ],
        Notation.BEFORE_A_DASH: [rf"^{_AMOUNT} ?[-–—:|] (?=\S)"],
        Notation.LAST_WORD: [rf"(?<=[ :]){_SIGN}{_AMOUNT}(?=(?: each)?$| \+ [^\W\d])"],
        Notation.FIRST_WORD: [rf"^{_AMOUNT} (?=[^\W\dx])"],
    }.items()
}
_RESULT = re.compile(rf" ?= ?({NUMBER})(?: ?{CURRENCY})?(?: total)?$", re.IGNORECASE)
_SENTENCE_GOES_ON = re.compile(r" (?!with\b|w/|and\b|incl|total\b|for\b|x ?[0-9])[a-z]")
_MODELS_FIRST = re.compile(r" ?([0-9]{1,3}) ?(?:#|models?)? ?[,;/|-]", re.IGNORECASE)
_MOST_PRICES = 30


def whole_number(figure: str) -> int:
    return int(re.sub(r"\.00?$|\D", "", figure))


def prices_in(text: str) -> dict[Notation, Price]:
    """Gives the line's price in each notation in which it has one."""
    prices: dict[Notation, Price] = {}
    if not re.search("[0-9]", text):
        return prices
    result = _RESULT.search(text)
    for notation in Notation:
        # In "Troopers (40): Z-6 (22) = 62", the result has the last word.
        if result and (price := _price_in(text[: result.start()], notation)):
            prices[notation] = replace(price, points=whole_number(result[1]), is_for_each=False, includes_upgrades=True)
        elif price := _price_in(text, notation):
            prices[notation] = price
    return prices


def _price_in(text: str, notation: Notation) -> Price | None:
    matches = [match for pattern in _PATTERNS[notation] for match in pattern.finditer(text)]
    matches.sort(key=lambda match: match.start())
    prices = [price for match in matches[:_MOST_PRICES] if (price := _price_at(match, notation))]
    if not prices:
        return None
    main = _main_price(prices)
    upgrades = []
    for price in prices[prices.index(main) + 1 :]:
        name = re.split(r"[,:;)\]+] ", price.before[len(main.before) :])[-1].strip(" •+-")
        if re.match(r"[^(\[]*[^\W\d]", name):
            upgrades.append(Upgrade(name, price.points))
    return replace(main, upgrades=tuple(upgrades))


def _main_price(prices: list[Price]) -> Price:
    """Picks the unit's own price: the one before a colon, since gear follows that, or else the dearest."""
    if prices[0].after.startswith(":"):
        return prices[0]
    dearest = max(prices, key=lambda price: price.points)
    # In "My 1000 points of fun (990 points)", the first is part of a name.
    last = prices[-1]
    if last.bracket and not dearest.bracket and last.points > 0.8 * dearest.points:
        return last
    return dearest


def _price_at(match: re.Match[str], notation: Notation) -> Price | None:
    before = match.string[: match.start()]
    after = match.string[match.end() :]
    sign = match.groupdict().get("sign")
    points, copies = _worked_out(match["amount"])
    is_for_each = False if copies else None
    if each := _EACH.match(after):
        is_for_each = True
        after = after[each.end() :]
    is_in_a_sentence = notation is Notation.WORDED and _is_in_a_sentence(before, after)

    bracket = ""
    models = 0
    opened_at = max(before.rfind("("), before.rfind("["))
    if opened_at > max(before.rfind(")"), before.rfind("]")):
        bracket = before[opened_at]
        if counted := _MODELS_FIRST.match(before, opened_at + 1):
            models = int(counted[1])
        before = before[:opened_at]
        after = re.sub(r"^[^)\]]*[)\]]?", "", after)
        if _is_left_open(before) and re.search(r"[)\]]$", after):
            # It is the price of some gear, in a bracket full of gear.
            return None
        # A small number that touches a word is a rule's value or an index: "Tough(3)", "Reavers[1]".
        if notation is not Notation.WORDED and before[-1:].isalpha() and points < 10:
            return None
    return Price(
        -points if sign == "-" else points,
        notation,
        before,
        after,
        bracket,
        is_for_each,
        copies,
        models,
        includes_upgrades="+" in match["amount"],
        is_surcharge=bool(sign),
        is_in_a_sentence=is_in_a_sentence,
    )


def _is_left_open(text: str) -> bool:
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")


def _is_in_a_sentence(before: str, after: str) -> bool:
    if not re.match(r" \w", after):
        return False
    follows_a_name = bool(re.search(r"(?:\b[A-Z]\w{2,}|[-–:,)]) $", before))
    return is_title(after[:40]) or (bool(_SENTENCE_GOES_ON.match(after)) and not follows_a_name)


def _worked_out(amount: str) -> tuple[int, int]:
    """Gives the value of a sum, and the number of copies if it multiplies one price."""
    working, *result = re.split("[:=]", amount)
    terms = [[whole_number(factor.strip()) for factor in re.split("[xX×*]", term)] for term in working.split("+")]
    points = whole_number(result[0].strip()) if result else sum(prod(term[:2]) for term in terms)
    is_product = len(terms) == 1 and len(terms[0]) > 1
    copies = min(terms[0]) if is_product else 0
    return points, copies
