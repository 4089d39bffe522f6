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
    """A campaign, as the host's list shows it."""

    id: str
    ruleset: str
    created_at: int
    actions: int
    name: str = ""
    status: str = "unreadable"
    players: int = 0
    archived: bool = False
    # Why the campaign is unreadable, if it is.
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
    """Lists the club's campaigns, newest first, skipping the first `after`."""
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
    """Performs one of the host's actions. Gives the token of the new link if it makes one, or else ""."""
    writer.act(campaign_id, HOST, Submission(None, tag, {}), key)
    return tokens.for_new_link(campaign_id, key) if tag == "relink_gamesmaster" else ""


def delete(campaign_id: str) -> str:
    """Backs a club's campaign up, and deletes it. Gives a sentence that says what could bring it back."""
    is_demo = Campaign.objects.filter(id=campaign_id).values_list("is_playground", flat=True).first()
    if is_demo is None:
        raise Missing(writer.NO_SUCH_CAMPAIGN)
    about_backup = "A demo is not backed up."
    if not is_demo:
        back_up = import_string(settings.BACK_UP_BEFORE_DELETING)
        about_backup = back_up(campaign_id)
    deleting.remove(campaign_id)
    deleting.shrink_database()
    return about_backup


def visitors_demos() -> Demos:
    sizes = demo_budget.sizes()
    rows = Campaign.objects.filter(id__in=list(sizes)).order_by("-created_at", "id")
    found = [Demo(**asdict(_described(row)), size=sizes[row.id]) for row in rows]
    return Demos(demos.are_allowed(), sum(sizes.values()), demo_budget.MOST_BYTES, found)


def allow_demos(is_allowed: bool) -> None:
    """Turns visitors' demos on or off. Turning them off deletes those that there are."""
    if is_allowed:
        _save_demo_switch(True)
        return
    # On a full disk the switch can be saved only after room has been made.
    _remove_demos()
    _save_demo_switch(False)
    # A visitor may have started another meanwhile.
    _remove_demos()
    deleting.shrink_database()


def _save_demo_switch(is_allowed: bool) -> None:
    # Asking for the secret makes the installation's row, if there is none yet.
    tokens.installation_secret()
    Installation.objects.update(allows_demos=is_allowed)


def _remove_demos() -> None:
    for campaign_id in list(Campaign.objects.filter(is_playground=True).values_list("id", flat=True)):
        deleting.remove(campaign_id)
