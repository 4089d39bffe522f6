"""Takes a unit's line apart: its name, how many there are, and any size and hull."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from warroom.formats import vocabulary
from warroom.formats.lists.lines import Line
from warroom.formats.lists.outline import Entry
from warroom.formats.vocabulary import SIZE

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()
# What stands before a name to give its place in the list: "Char1: ", "Troops 2 : ", "[flagship] ", "Leads: ".
_LABEL = re.compile(
    r"^(?:(?:[^\W\d]+ ?[0-9]{1,2}|name|unit|ship|leads|leading) ?: ?(?=\w)|(?:\[[a-z ]+\]|\((?:flagship|warlord)\)) )",
    re.IGNORECASE,
)
# One of Armada's builders numbers its lines, and puts the upgrades between dashes.
_INDEX = re.compile(r"[0-9]{1,3} • ")
_TIMES_FIRST = re.compile(r"([0-9]{1,3}) ?[xX×](?: |(?=[A-Z]))|[x×]([0-9]{1,3}) ")
_TIMES_LAST = re.compile(r" \(?[x×] ?([0-9]{1,3})\)?(?!\S)")
_NUMBER_FIRST = re.compile(rf"([0-9]{{1,3}}|{'|'.join(_NUMBER_WORDS)}) (?=\S)", re.IGNORECASE)
_MODELS = re.compile(r" [(\[]([0-9]{1,3})(?: models?)?[)\]]|,? \(?([0-9]{1,3}) models?\b\)?", re.IGNORECASE)
_LEADER_AND_OTHERS = re.compile(r" - \w+ (?:&|and) ([0-9]{1,2}) grunts?$", re.IGNORECASE)
_FIELDS = re.compile(r" [-–—/|] |[,;()\[\]]|: (?![0-9])")
_SIZE = re.compile(rf"(?:size:? )?({SIZE})", re.IGNORECASE)
_HULL = re.compile(r"([0-9]{1,2}) ?(?:hp|hull(?: points)?)|(?:hp|hull(?: points)?):? ?([0-9]{1,2})", re.IGNORECASE)
_ARITHMETIC = re.compile(r" @ ?[0-9]+$| [0-9]+(?: ?\+ ?[0-9]+)+$")
_DETAIL_COUNT = re.compile(r"([0-9]{1,3})(?: ?[x×] | )(?=\S)")


@dataclass
class Description:
    name: str
    # The number written with the name, which may be of units or of models.
    count: int = 1
    # Whether the count is written with an x, as in "3x Frigate".
    is_count_times: bool = False
    # The models of one unit, if the line gives them apart from the count.
    models: int = 0
    size: str = ""
    hull: int | None = None
    unpriced_upgrades: tuple[str, ...] = ()


def describe_entry(entry: Entry) -> Description:
    price = entry.price
    name = _LABEL.sub("", entry.item.label, count=1)
    if index := _INDEX.match(name):
        name, *upgrades = re.split(" [-–—] ", name[index.end() :].replace("''", '"'))
        return Description(name, unpriced_upgrades=tuple(upgrades))
    key, _, value = name.partition(": ")
    if value and vocabulary.is_section(key):
        name = value
    description = Description(_ARITHMETIC.sub("", name), models=price.models)
    _take_size_and_hull(description, entry)
    _take_models(description, price.after)
    if not price.bracket:
        # With no bracket to mark where the name ends, a comma starts the gear.
        description.name = re.split(r", (?![^(\[]*[)\]])", description.name)[0]
    description.name = re.split(r" \| (?![^(\[]*[)\]])", description.name)[0]
    _take_count(description, price.after)
    if price.copies and description.count == 1:
        description.count = price.copies
        description.is_count_times = True
    if price.before and (nickname := re.fullmatch(r" (\([^\d()][^()]*\)|[\"“].+[\"”])", price.after)):
        description.name += f" {nickname[1]}"
    return description


def _take_size_and_hull(description: Description, entry: Entry) -> None:
    fields = _FIELDS.split(description.name)[1:]
    for text in (entry.price.after, *(line.text for line in entry.details)):
        fields += _FIELDS.split(text)
    for text in filter(None, map(str.strip, fields)):
        if size := _SIZE.fullmatch(text):
            description.size = size[1].lower()
        elif hull := _HULL.fullmatch(text):
            description.hull = int(hull[1] or hull[2])
        else:
            continue
        description.name = re.split(rf"(?:{_FIELDS.pattern}) ?{re.escape(text)}", description.name)[0].strip()
        if description.name.count("(") > description.name.count(")"):
            description.name += ")"


def _take_models(description: Description, after: str) -> None:
    if others := _LEADER_AND_OTHERS.search(description.name):
        description.name = description.name[: others.start()]
        description.models = 1 + int(others[1])
    if models := _MODELS.search(description.name):
        description.name = description.name[: models.start()].strip(" -–:")
    if models := models or _MODELS.match(after):
        description.models = int(models[1] or models[2])


def _take_count(description: Description, after: str) -> None:
    if times := _TIMES_FIRST.match(description.name) or _TIMES_LAST.search(description.name):
        description.name = description.name[: times.start()] + description.name[times.end() :]
    if times := times or _TIMES_LAST.match(after):
        description.count = int(times[times.lastindex or 0])
        description.is_count_times = True
    elif number := _NUMBER_FIRST.match(description.name):
        # "One Eye" is a name, and "Two Cruisers" is not.
        if number[1].isdigit():
            description.count = int(number[1])
        elif re.search(r"(?:s|men)\b", description.name):
            description.count = _NUMBER_WORDS.index(number[1].lower()) + 1
        else:
            return
        description.name = description.name[number.end() :]
    description.count = max(1, description.count)


def models_in(details: list[Line]) -> int:
    """Counts the models listed under a unit. A counted line is of models, and not of gear, if it has gear itself."""
    counts_by_indent: Counter[int] = Counter()
    for line, following in zip_longest(details, details[1:]):
        if stated := re.fullmatch(r"(?:models|unit size): ?([0-9]{1,3})", line.text, re.IGNORECASE):
            return max(1, int(stated[1]))
        count = _DETAIL_COUNT.match(line.text)
        has_lines_under = following and following.indent > line.indent and following.bullet
        has_gear = ":" in line.text or " with " in line.text
        if line.bullet == "." and (count or not has_lines_under):
            counts_by_indent[0] += int(count[1]) if count else 1
        elif line.bullet and count and (has_lines_under or has_gear):
            counts_by_indent[line.indent] += int(count[1])
    outermost = min(counts_by_indent, default=0)
    return counts_by_indent[outermost] or 1
