"""Reads BattleScribe's catalogues and game systems, old and new, for every entry that can be bought by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted
from warroom.formats.battlescribe import (
    Element,
    currency_of,
    decimal_in,
    hull_in,
    name_of,
    named_costs,
    profile_type,
    rounded,
    size_in,
)
from warroom.formats.documents import Card, Catalogue, some_of

_ENTRIES = ("{*}selectionEntry", "{*}entry")
_GROUPS = ("{*}selectionEntryGroup", "{*}entryGroup")
_LINKS = ("{*}entryLink", "{*}infoLink", "{*}link")
_UPGRADE_KINDS = ("commander", "officer", "title")
_MOST_WORK = 2_000_000


@dataclass
class _Reader:
    root: Element
    # The elements of this file and of all that it may link to.
    by_id: dict[str, Element]
    currency: str
    broken_links: int = 0
    _work: int = 0

    def entries(self) -> Iterator[Element]:
        """Yields the file's own entries, and then those of other files that it links to."""
        yield from self.root.iter(*_ENTRIES)
        followed = set()
        for link in self.root.iter("{*}entryLink", "{*}link"):
            target = self.by_id.get(link.get("targetId"))
            if target is None:
                if link.get("linkType", "entry").startswith("entry"):
                    self.broken_links += 1
            elif _root_of(target) is not self.root and target not in followed:
                followed.add(target)
                yield from target.iter(*_ENTRIES)

    def _count_work(self, element: Element) -> None:
        """Counts the work of going through an element's lists. Any number of entries can share one long list."""
        self._work += 1 + sum(1 + len(each) for each in element)
        if self._work > _MOST_WORK:
            raise Refusal("That catalogue has too many links and levels to read.")

    def linked(self, entry: Element) -> list[Element]:
        self._count_work(entry)
        targets = (self.by_id.get(link.get("targetId")) for holder in entry for link in holder.iterchildren(*_LINKS))
        return [target for target in targets if target is not None]

    def profiles(self, entry: Element) -> list[Element]:
        profiles = list(entry.iterfind("{*}profiles/*"))
        profiles += (each for each in self.linked(entry) if each.tag.endswith("profile"))
        for profile in profiles:
            self._count_work(profile)
        return profiles

    def points(self, entry: Element) -> Decimal:
        costs = (cost.get("value") for cost in entry.iterfind("{*}costs/*") if cost.get("name") == self.currency)
        return decimal_in(next(costs, entry.get("points")))

    def categories(self, entry: Element) -> Iterator[str]:
        for each in (entry, *entry.iterancestors(*_ENTRIES)):
            self._count_work(each)
            ids = [each.get("categoryId"), *(link.get("targetId") for link in each.iterfind("{*}categoryLinks/*"))]
            yield from (name_of(self.by_id[id]) for id in ids if id in self.by_id)

    def card(self, entry: Element) -> Card | None:
        """Makes a card of an entry. Returns None if it cannot be bought by itself."""
        profiles = self.profiles(entry)
        points = rounded(self.points(entry))
        holder = next(entry.iterancestors(*_ENTRIES), None)
        hull = hull_in(profiles)
        if hull is None and entry.get("type") == "model" and holder is not None:
            hull = hull_in(self.profiles(holder))
        size = hull.size if hull else ""

        kind: str
        is_upgrade = entry.get("type") == "upgrade"
        if hull and (points or not _has_models(entry)):
            kind = hull.kind
            size = size or size_in(self.categories(entry))
        elif not is_upgrade and points:
            kind = "unit"
        elif is_upgrade and (points or (profiles and holder is None)):
            kind = self.upgrade_kind(entry, profiles)
        else:
            return None
        # What the game system holds is for every faction.
        is_of_a_faction = _root_of(entry).tag.endswith("catalogue")
        return Card(
            name=name_of(entry),
            kind=kind,
            points=points,
            hull=hull.points if hull else None,
            size=size,
            unique=entry.get("name", "").lstrip().startswith(("•", "·")),
            faction=name_of(self.root) if is_of_a_faction else "",
            group="" if holder is None else name_of(holder),
        )

    def upgrade_kind(self, entry: Element, profiles: list[Element]) -> str:
        headings = " ".join([*map(profile_type, profiles), *map(name_of, entry.iterancestors(*_GROUPS))]).lower()
        for kind in _UPGRADE_KINDS:
            if kind in headings:
                return kind
        texts = [each.text or "" for profile in profiles for each in profile.iterfind("{*}characteristics/*")]
        texts += map(name_of, self.linked(entry))
        return "modification" if any(text.lstrip().startswith("Modification") for text in texts) else "upgrade"


def _root_of(element: Element) -> Element:
    return element.getroottree().getroot()


def _has_models(entry: Element) -> bool:
    return any(each.get("type") == "model" for each in entry.iterdescendants(*_ENTRIES))


def read(root: Element, library: Sequence[Element]) -> Catalogue:
    """Reads one file, following its links into the others of `library`."""
    by_id = {each.get("id"): each for tree in (*library, root) for each in tree.iter() if each.get("id")}
    costs = (cost for tree in (root, *library) for cost in tree.iter("{*}cost"))
    reader = _Reader(root, by_id, currency_of(named_costs(costs)))
    cards: dict[tuple[str, str, int, int | None], Card] = {}
    unpriced = []
    for entry in reader.entries():
        card = reader.card(entry)
        if card is None or not card.name or card.points < 0:
            continue
        # An objective's station or a carrier's aircraft has a hull, but is not for sale.
        if card.hull and not card.points:
            unpriced.append(quoted(card.name))
        else:
            cards.setdefault((card.name, card.kind, card.points, card.hull), card)
    notes = []
    if reader.broken_links:
        links = count(reader.broken_links, "link leads", "links lead")
        notes.append(f"{links} to another file, such as the game's .gst. Give it too.")
    if unpriced:
        notes.append(f"Left out, for having a hull but no points: {some_of(list(dict.fromkeys(unpriced)))}.")
    return Catalogue(list(cards.values()), name_of(root), notes)
