"""The stored log: a public stream of lines, and a private one for each reader."""

from collections.abc import Iterable

import msgspec

from warroom.engine.log import Line, Logged
from warroom.engine.state import PUBLIC
from warroom.storage import sql

_IN_STREAM = "FROM campaigns_logline WHERE campaign_id = %s AND stream = %s"
_BETWEEN = f"{_IN_STREAM} AND number > %s AND number <= %s"


def append(campaign_id: str, entry: int, written: Iterable[Logged]) -> None:
    sql.write(
        "INSERT INTO campaigns_logline (campaign_id, stream, number, position, entry, line)"
        " VALUES (%s, %s, %s, %s, %s, %s)",
        *((campaign_id, n.stream, n.number, n.position, entry, msgspec.json.encode(n.line)) for n in written),
    )


def window(campaign_id: str, stream: str, after: int, until: int) -> list[bytes]:
    """The JSON of the lines that a reader of that stream numbers so. Public lines fill in around private."""
    private = dict(sql.fetch(f"SELECT number, line {_BETWEEN}", campaign_id, stream, after, until))
    privates_before = f"COALESCE((SELECT position {_IN_STREAM} AND number <= %s ORDER BY number DESC LIMIT 1), 0)"
    others = iter(
        sql.fetch(
            f"SELECT line {_IN_STREAM} AND number > %s - {privates_before} ORDER BY number LIMIT %s",
            *(campaign_id, PUBLIC, after),
            *(campaign_id, stream, after),
            until - after - len(private),
        )
    )
    return [private.get(number) or next(others)[0] for number in range(after + 1, until + 1)]


def public(campaign_id: str, after: int, until: int) -> list[Line]:
    found = sql.fetch(f"SELECT line {_BETWEEN} ORDER BY number", campaign_id, PUBLIC, after, until)
    return [msgspec.json.decode(line, type=Line) for (line,) in found]
