"""The stored form of a campaign, and the upgrades that keep old ones readable."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Raw, Struct

from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset, Upgrade
from warroom.engine.state import Campaign


def _begin_logging_events(campaign: dict[str, Any]) -> None:
    """Changes nothing. The new number tells a check of the journal that from here on each line has its event."""


# The first turns a stored campaign of format 1 into format 2, and so on. Rulesets number their games likewise.
UPGRADES: tuple[Upgrade, ...] = (_begin_logging_events,)


class Save(Struct):
    format: int
    game_format: int
    campaign: Raw


class TooNew(Refusal):
    pass


def dump(ruleset: Ruleset, campaign: Campaign[Any]) -> bytes:
    save = Save(len(UPGRADES) + 1, len(ruleset.upgrades) + 1, Raw(msgspec.json.encode(campaign)))
    return msgspec.json.encode(save)


def load(ruleset: Ruleset, stored: bytes) -> Campaign[Any]:
    save = msgspec.json.decode(stored, type=Save)
    if save.format > len(UPGRADES) + 1 or save.game_format > len(ruleset.upgrades) + 1:
        raise TooNew("This campaign was saved by a newer Warroom. Upgrade to open it; it has not been touched.")
    upgrades, game_upgrades = UPGRADES[save.format - 1 :], ruleset.upgrades[save.game_format - 1 :]
    if not upgrades and not game_upgrades:
        return _decoder(ruleset).decode(save.campaign)
    data = msgspec.json.decode(save.campaign)
    for upgrade in upgrades:
        upgrade(data)
    for upgrade in game_upgrades:
        upgrade(data["game"])
    campaign = _decoder(ruleset).decode(msgspec.json.encode(data))
    for part in ruleset.parts:
        part.after_upgrade(campaign)
    return campaign


def is_current(ruleset: Ruleset, stored: bytes) -> bool:
    """Whether it needs no upgrade."""
    save = msgspec.json.decode(stored, type=Save)
    return save.format == len(UPGRADES) + 1 and save.game_format == len(ruleset.upgrades) + 1


def copy(ruleset: Ruleset, campaign: Campaign[Any]) -> Campaign[Any]:
    return _decoder(ruleset).decode(msgspec.json.encode(campaign))


def agree(stored: Any, replayed: Any, *, is_upgraded: bool = True) -> bool:
    """Whether two values state the same facts.

    The fields that a struct lists in `WORDING` are never compared. Nor, if `stored` may come from an earlier format,
    are those in `UNVERIFIED`, since an upgrade cannot work out what a replay puts there.
    """
    if stored == replayed:
        return True
    if type(stored) is not type(replayed):
        return False
    if isinstance(stored, Struct):
        ignored = getattr(stored, "WORDING", ())
        if is_upgraded:
            ignored += getattr(stored, "UNVERIFIED", ())
        names = [name for name in stored.__struct_fields__ if name not in ignored]
        return all(agree(getattr(stored, name), getattr(replayed, name), is_upgraded=is_upgraded) for name in names)
    if isinstance(stored, dict):
        return agree(list(stored.items()), list(replayed.items()), is_upgraded=is_upgraded)
    if isinstance(stored, list | tuple) and len(stored) == len(replayed):
        return all(agree(old, new, is_upgraded=is_upgraded) for old, new in zip(stored, replayed, strict=True))
    return False


@cache
def _decoder(ruleset: Ruleset) -> msgspec.json.Decoder[Campaign[Any]]:
    return msgspec.json.Decoder(Campaign[ruleset.game])  # type: ignore[name-defined]
