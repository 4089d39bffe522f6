"""What is kept of an Encounter once it is over: how it ended, and its public report if it was played (SZ-35)."""

from typing import ClassVar

from msgspec import Struct, field

from warroom.engine.context import Context
from warroom.engine.records import EVERYONE
from warroom.rulesets.sea_zones.rules.events.challenges import EncounterCalledOff
from warroom.rulesets.sea_zones.rules.forum_post import forum_posts
from warroom.rulesets.sea_zones.rules.names import kind_of, versus
from warroom.rulesets.sea_zones.rules.scoring import Scoring
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones

# The kinds of these records, which are numbered by Encounter.
RESULT = "result"
REPORT = "report"


class Summary(Struct, frozen=True):
    """How an Encounter ended, in a line."""

    WORDING: ClassVar[tuple[str, ...]] = ("title", "kind", "result")

    title: str
    kind: str
    zone: str
    result: str
    at: int


class PublishedReport(Struct, frozen=True):
    WORDING: ClassVar[tuple[str, ...]] = ("copies",)

    scoring: Scoring = field(name="verdict")
    # The same as plain text, Markdown and BBCode.
    copies: dict[str, str]


def record_played(context: Context[SeaZones], encounter: Encounter, scoring: Scoring) -> None:
    summary = Summary(scoring.result.versus, scoring.kind, encounter.zone, scoring.headline, context.now)
    context.record(REPORT, EVERYONE, int(encounter.id), PublishedReport(scoring, forum_posts(scoring)))
    context.record(RESULT, EVERYONE, int(encounter.id), summary)


def record_called_off(context: Context[SeaZones], encounter: Encounter, event: EncounterCalledOff) -> None:
    result = f"off: {event.reason_in_words}"
    summary = Summary(versus(event.players, event.in_pairs), kind_of(encounter), encounter.zone, result, context.now)
    context.record(RESULT, EVERYONE, int(encounter.id), summary)
