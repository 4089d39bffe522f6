"""Lists as text, from Armada's fleet builders and the 40k apps. They all put each unit's points in brackets.

Builders differ on whether "2 x Wing (20)" is 20 each or together, so the list's own totals decide.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted, tidy
from warroom.formats.documents import Roster, Unit, Upgrade, some_of

_MOST_COPIES = 200
_LONGEST_LINE = 2000
_NUMBER = r"(?:[0-9]{1,3}(?:[,. ][0-9]{3})|[0-9]{1,6})"
_POINTS = r"(?:pts?|points?|punkte?|puntos?|punti|pkt)\b\.?"
# BattleScribe lists other costs beside the points: "[5 PL, 1CP, 90pts]".
_OTHER = r"-?[0-9]{1,4} ?[A-Za-z]{1,16}(?: [A-Za-z]{1,9})?"
_PRICE = re.compile(
    rf"(?P<open>[(\[]) ?(?:{_OTHER}, ){{0,4}}?(?:(?P<copies>[0-9]{{1,3}}) ?[x×] ?)?(?P<points>-?{_NUMBER})"
    rf"(?: ?\+ ?(?P<extra>[0-9]{{1,4}})(?: ?[:=] ?[0-9]{{1,4}})?)?"
    rf"(?: ?{_POINTS}(?:, {_OTHER}){{0,4}})? ?[)\]]"
    r"(?: ?(?P<gear>:.*)| ?\+*)$",
    re.IGNORECASE,
)
_OF_A_LIMIT = re.compile(r"\((?:[0-9]{1,4} ?/ ?)?(?P<points>[0-9]{1,5}) ?/ ?[0-9]{1,5}[a-z ]{0,8}\):?$", re.IGNORECASE)
_TOTAL = re.compile(
    rf"\W{{0,4}}(?:(?:grand )?total(?: army)?(?: points| cost)?|points)\W{{0,4}}({_NUMBER})(?![0-9])", re.IGNORECASE
)
_SUBTOTAL = re.compile(rf"= ?({_NUMBER})(?![0-9])")
_BULLET = re.compile(r"(?:[•◦·*+\-–] ?|(?:\. )+)")
_INDEXED = re.compile(r"[0-9]{1,3} • ")
_COUNT = re.compile(r"([0-9]{1,3})(?: ?[x×] | )(?=\S)")
_LABEL = re.compile(r"(?:char[0-9]+: |\[ ?flagship ?\] )", re.IGNORECASE)
_KEY = re.compile(r"[^\W\d][^:(\[]{0,30}:")
_KEYS_WITH_POINTS = ("commander", "enhancement", "battle size", "name")
_FROM_AN_APP = re.compile(r"export|battle size|created with|\+\+|fleet \(|^[A-Z ]{9,30}$", re.IGNORECASE | re.MULTILINE)
_STRAY_FIGURE = re.compile(r"(?: [0-9]{1,4}| [x×] ?[0-9]{1,2}|\([0-9]{1,4}\).*)$")
_COUNTS_MODELS = re.compile(r"FACTION KEYWORD|TOTAL ARMY POINTS|^Char[0-9]+:", re.MULTILINE)


@dataclass
class _Line:
    number: int
    text: str
    depth: int
    bullet: str
    price: re.Match[str] | None

    @classmethod
    def of(cls, number: int, raw: str) -> "_Line":
        text = tidy(raw[:_LONGEST_LINE].replace("**", ""))
        bullet = found[0] if (found := _BULLET.match(text)) and not text.startswith("++") else ""
        depth, text = len(raw) - len(raw.lstrip()) + bullet.count("."), text[len(bullet) :]
        return cls(number, text, depth, bullet.strip()[:1], _PRICE.search(text))

    @property
    def points(self) -> int:
        return _whole(self.price["points"]) if self.price else 0

    @property
    def name(self) -> str:
        return self.text[: self.price.start()].strip(" -–") if self.price else self.text


@dataclass
class _Entry:
    line: _Line
    is_squadron: bool
    upgrades: list[Upgrade] = field(default_factory=list)
    details: list[_Line] = field(default_factory=list)
    # Whether its price is for one copy, once a total has shown that.
    is_each: bool | None = None


def _whole(figure: str) -> int:
    return int(re.sub(r"[,. ]", "", figure))


def _lines(text: str) -> list[_Line]:
    lines = (_Line.of(number, raw) for number, raw in enumerate(text.removeprefix("\ufeff").splitlines(), 1))
    return [line for line in lines if re.search(r"\w", line.text)]


def is_from_a_builder(text: str) -> bool:
    """Otherwise it is rows of cells."""
    lines = _lines(text)
    cells = re.compile(rf"[\t;|,] *\"?{_NUMBER}\"? *(?:[\t;|,]|$)")
    priced, rows = sum(bool(line.price) for line in lines), sum(bool(cells.search(raw)) for raw in text.splitlines())
    return priced > rows


def _is_heading(line: _Line) -> bool:
    return not line.bullet and not line.depth and bool(_KEY.fullmatch(line.text)) and "upgrade" not in line.text.lower()


def _is_under(line: _Line, entry: _Entry) -> bool:
    return (bool(line.bullet) and line.bullet != entry.line.bullet) or line.depth > entry.line.depth + 1


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.counts_models = text, bool(_COUNTS_MODELS.search(text))
        self.entries: list[_Entry] = []
        self.notes: list[str] = []
        self.unpriced: list[str] = []
        # What stands under such a line is not of the unit before it.
        self.last_unpriced = 0
        self.name = ""
        self.stated: int | None = None
        # The entries since the last subtotal. The last of them takes any upgrades.
        self.block: list[_Entry] = []
        self.in_squadrons = False

    def take(self, line: _Line) -> None:
        text, open_entry = line.text, self.block[-1] if self.block else None
        if found := _SUBTOTAL.match(text):
            self.close_block(_whole(found[1]), line)
        elif not line.bullet.strip("+") and (found := _TOTAL.match(text)):
            self.stated = line.points if line.price else _whole(found[1])
        elif re.match(r"squadrons\b[^a-z]*$", text, re.IGNORECASE):
            self.block, self.in_squadrons = [], True
        elif found := _OF_A_LIMIT.search(text):
            self.name, self.stated = text[: found.start()].strip(), int(found["points"])
        elif text.startswith(("# ", "##", "++")) or text.endswith(" +") or _is_heading(line):
            self.block = []
        elif open_entry and _is_under(line, open_entry):
            if line.price and line.price["open"] == "(" and not _KEY.match(text):
                open_entry.upgrades.append(Upgrade(line.name, line.points))
            elif not line.price and _STRAY_FIGURE.search(text) and not _KEY.match(text) and not _COUNT.match(text):
                self.unpriced.append(quoted(text))
            elif open_entry.line.number > self.last_unpriced:
                open_entry.details.append(line)
        elif (key := _KEY.match(text)) and not _LABEL.match(text):
            self.name = text[key.end() :].strip() if key[0].lower() == "name:" else self.name
            if line.price and not key[0].lower().startswith(_KEYS_WITH_POINTS):
                self.add(line)
            elif line.price and key[0].lower() == "commander:" and self.text.count(line.name[key.end() :].strip()) < 2:
                self.notes.append(f"Left out {quoted(text)}, who is on no ship.")
        elif line.price:
            self.add(line)
        elif open_entry and re.match(r"[0-9]+ with ", text):
            open_entry.details.append(line)
        elif line.bullet != "+" and not text.startswith("&"):
            # An app's headings are in capitals.
            self.unpriced += [quoted(text)] * (not text.isupper() or any(map(str.isdigit, text)))
            self.last_unpriced = line.number

    def add(self, line: _Line) -> None:
        self.entries.append(_Entry(line, self.in_squadrons))
        self.block.append(self.entries[-1])

    def close_block(self, stated: int, line: _Line) -> None:
        # A ship's subtotal is its own, even if the line before it had none.
        block, self.block = self.block[-1:] if self.block and self.block[-1].upgrades else self.block, []
        if not self.settle(block, stated):
            total = sum(unit.points for entry in block for unit in self.units(entry))
            self.notes.append(f"Line {line.number} says {stated:,} points, but the lines above it add up to {total:,}.")
        for entry in block if "squadron" in line.text.lower() else ():
            entry.is_squadron = True

    def settle(self, entries: list[_Entry], stated: int) -> bool:
        """Whether they add up to that, one way or the other."""
        unsure = [entry for entry in entries if entry.is_each is None]
        for is_each in (False, True, None):
            for entry in unsure:
                entry.is_each = is_each
            if is_each is not None and sum(unit.points for entry in entries for unit in self.units(entry)) == stated:
                return True
        return False

    def drop_titles(self) -> None:
        """An app puts the list's total, and then its limit, on lines that look like units."""
        first, *rest = self.entries
        if first.details or first.upgrades or not rest:
            return
        limits = [
            entry
            for entry in rest[:1]
            if not entry.details and not entry.upgrades and entry.line.points >= 500 and not entry.line.points % 250
        ]
        others = sum(unit.points for entry in rest[len(limits) :] for unit in self.units(entry))
        is_first, is_from_an_app = first.line.number == _lines(self.text)[0].number, _FROM_AN_APP.search(self.text)
        stands_apart = is_first and rest[0].line.number > first.line.number + 1
        is_total = len(rest) > 1 and first.line.points == others and (stands_apart or limits)
        if is_total or (is_from_an_app and (is_first or limits) and 3 * first.line.points >= 2 * others):
            self.notes += [f"Took {quoted(first.line.text)} for the list's title."] * (
                not is_from_an_app and not limits
            )
            self.name, self.stated = first.line.name, first.line.points if self.stated is None else self.stated
            self.entries = rest[len(limits) :]

    def counted(self, entry: _Entry) -> tuple[str, int]:
        name = _LABEL.sub("", entry.line.name, count=1)
        found = None if _INDEXED.match(name) else _COUNT.match(name)
        return (name[found.end() :], int(found[1])) if found else (name, 1)

    def has_copies(self, entry: _Entry) -> bool:
        """In a 40k list, the number before a name counts its models."""
        assert entry.line.price
        is_army = self.counts_models or entry.details or entry.line.price["gear"] or _is_battlescribes(entry.line)
        return self.counted(entry)[1] > 1 and not is_army

    def units(self, entry: _Entry) -> list[Unit]:
        line, (name, number), upgrades = entry.line, self.counted(entry), entry.upgrades
        assert line.price
        points = line.points + sum(each.points or 0 for each in upgrades)
        if indexed := _INDEXED.match(name):
            name, *names = re.split(" [-–—] ", name[indexed.end() :].replace("''", '"'))
            upgrades = [Upgrade(each) for each in names]
            if name.lower() == "objectives":
                return []
        if gear := line.price["gear"]:
            # Their points are in the unit's.
            priced = re.findall(r"[:,] •?([^,\[\]]{1,80}) \[([0-9]{1,4}) ?pts\]", gear)
            upgrades = [*upgrades, *(Upgrade(each, int(cost)) for each, cost in priced)]
        if line.price["extra"] and not upgrades:
            points += int(line.price["extra"])
        if not self.has_copies(entry):
            return [
                Unit(
                    name, points, models=number if number > 1 else _models(entry), upgrades=upgrades, kind=_kind(entry)
                )
            ]
        if number > _MOST_COPIES:
            raise Refusal(f"Line {line.number} has {number} copies, and the most is {_MOST_COPIES}.")
        is_each = line.price["copies"] or entry.is_each or points % number
        return [
            Unit(name, points if is_each else points // number, upgrades=upgrades, kind=_kind(entry))
            for _ in range(number)
        ]


def _is_battlescribes(line: _Line) -> bool:
    return bool(line.price and line.price["open"] == "[" and re.search("[a-z]", line.price[0], re.IGNORECASE))


def _kind(entry: _Entry) -> Literal["", "ship", "squadron"]:
    return "squadron" if entry.is_squadron else "ship" if entry.upgrades else ""


def _models(entry: _Entry) -> int:
    """A counted line is of models, and not of their gear, if it has gear of its own."""
    lines, found = entry.details, []
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        count, has_more = _COUNT.match(line.text), after and after.depth > line.depth and after.bullet
        has_gear = ":" in line.text or " with " in line.text
        if line.bullet == "." and not (has_more and not count):
            found.append((1, int(count[1]) if count else 1))
        elif line.bullet and count and (has_more or has_gear):
            found.append((line.depth, int(count[1])))
    return sum(number for depth, number in found if depth == min(found)[0]) or 1


def read(text: str) -> Roster:
    reader = _Reader(text)
    for line in _lines(text):
        reader.take(line)
    if reader.entries:
        reader.drop_titles()
    if reader.stated is not None:
        reader.settle(reader.entries, reader.stated)
    unsure = [entry for entry in reader.entries if entry.is_each is None and reader.has_copies(entry)]
    # One price that cannot be shared out shows that they are all for one copy.
    if any(entry.line.points % reader.counted(entry)[1] for entry in unsure):
        for entry in unsure:
            entry.is_each = True
    if not (units := [unit for entry in reader.entries for unit in reader.units(entry)]):
        raise Refusal("That list has no unit with its points.")
    for entry in unsure:
        if entry.line.price and not entry.line.price["copies"]:
            each = reader.units(entry)[0].points
            reader.notes.append(
                f"Line {entry.line.number} could be each or together; it was read as {each:,} points each."
            )
    if reader.unpriced:
        reader.notes.append(f"Left out, as having no points: {some_of(reader.unpriced, 12)}.")
    return Roster.of(units, reader.name, reader.stated, reader.notes)
