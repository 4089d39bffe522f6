"""The host's view of every campaign, and what the host may do to one."""

import logging

from django.conf import settings
from django.utils.module_loading import import_string
from msgspec import Struct
from msgspec.structs import asdict

from warroom.club.submission import Submission
from warroom.engine import saves
from warroom.engine.refusal import Missing, Refusal
from warroom.engine.state import HOST
from warroom.rulesets import ruleset_called
from warroom.storage import deleting, demo_budget, demos, tokens, writer
from warroom.storage.models import Campaign, Installation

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


class Demo(Hosted, kw_only=True):
    size: int


class Demos(Struct):
    """Visitors' demos, newest first. Sizes are in bytes."""

    allowed: bool
    size: int
    most_size: int
    campaigns: list[Demo]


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
    if not row.state:
        return Hosted(*facts, problem="Its deletion was cut short. Delete it again.")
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


def delete(campaign_id: str) -> str:
    """Backs a club's campaign up, and deletes it. Gives a sentence that says what could bring it back."""
    is_demo = Campaign.objects.filter(id=campaign_id).values_list("is_playground", flat=True).first()
    if is_demo is None:
        raise Missing(writer.NO_SUCH_CAMPAIGN)
    kept = "A demo is not backed up." if is_demo else import_string(settings.BACK_UP_BEFORE_DELETING)(campaign_id)
    deleting.remove(campaign_id)
    deleting.shrink_database()
    return kept


def visitors_demos() -> Demos:
    sizes = demo_budget.sizes()
    rows = Campaign.objects.filter(id__in=list(sizes)).order_by("-created_at", "id")
    found = [Demo(**asdict(_described(row)), size=sizes[row.id]) for row in rows]
    return Demos(demos.are_allowed(), sum(sizes.values()), demo_budget.MOST_BYTES, found)


def allow_demos(is_allowed: bool) -> None:
    """Turning visitors' demos off deletes those that there are."""
    if not is_allowed:
        # Before the switch too, which on a full disk could not be saved.
        _remove_demos()
    # The installation's row is made along with its secret.
    tokens.installation_secret()
    Installation.objects.update(allows_demos=is_allowed)
    if not is_allowed:
        _remove_demos()
        deleting.shrink_database()


def _remove_demos() -> None:
    for campaign_id in list(Campaign.objects.filter(is_playground=True).values_list("id", flat=True)):
        deleting.remove(campaign_id)
