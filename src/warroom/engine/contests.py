"""What the state keeps of a contest: an extra table, such as for painting, which does not touch the rules."""

from msgspec import Struct


class ContestEntry(Struct, frozen=True):
    """Points that a player has claimed, or that the gamesmaster has given or taken. Each is kept as a record."""

    player: str
    points: int
    note: str
    at: int
    picture: str = ""
    # It is a claim that the gamesmaster has yet to approve, and so does not count.
    is_waiting: bool = False


class Contest(Struct):
    name: str
    entries_made: int = 0
    # The claims that wait, by their entries' numbers. All other entries are only in records.
    claims: dict[int, ContestEntry] = {}
