"""The host's view of every campaign, and what the host may do to one."""

import logging

from msgspec import Struct

from warroom.campaigns import sql, tokens, writer
from warroom.campaigns.models import Campaign
from warroom.engine import saves
from warroom.engine.refusal import Missing, Refusal
from warroom.engine.state import HOST
from warroom.engine.submission import Submission
from warroom.rulesets import ruleset_called

PAGE = 50
logger = logging.getLogger(__name__)


class Hosted(Struct):
    id: str
    ruleset: str
    created_at: int
    actions: int
    name: str = ""
    status: str = "unreadable"
    players: int = 0
    archived: bool = False
    # Why it is unreadable.
    problem: str = ""


def listed(after: int = 0, most: int | None = PAGE) -> list[Hosted]:
    """Newest first, without the visitors' demos."""
    rows = Campaign.objects.filter(is_playground=False).order_by("-created_at", "id")[after:][:most]
    return [_described(row) for row in rows.iterator(PAGE)]


def find(campaign_id: str) -> Hosted:
    if (row := Campaign.objects.filter(id=campaign_id).first()) is None:
        raise Missing(writer.NO_SUCH_CAMPAIGN)
    return _described(row)


def _described(row: Campaign) -> Hosted:
    facts = (row.id, row.ruleset, row.created_at, row.version)
    try:
        campaign = saves.load(ruleset_called(row.ruleset), bytes(row.state))
    except Refusal as refusal:
        return Hosted(*facts, problem=refusal.sentence)
    except Exception:
        logger.exception("Campaign %s could not be loaded", row.id)
        return Hosted(*facts, problem="Its stored position is damaged.")
    return Hosted(*facts, campaign.name, campaign.status, len(campaign.present), campaign.is_archived)


def act(campaign_id: str, tag: object, key: str) -> str:
    """Gives the token of the new link, if the action makes one."""
    writer.act(campaign_id, HOST, Submission(None, tag, {}), key)
    return tokens.for_new_link(campaign_id, key) if tag == "relink_gamesmaster" else ""


def delete(campaign_id: str) -> None:
    with sql.locked(campaign_id):
        if not Campaign.objects.filter(id=campaign_id).delete()[0]:
            raise Missing(writer.NO_SUCH_CAMPAIGN)
