"""The values that an Encounter's page is drawn from, whether it is under way or over."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from warroom.engine.records import EVERYONE, Records
from warroom.engine.tasks import Task, Wait
from warroom.engine.text import number_in
from warroom.kit.filings import Filing
from warroom.rulesets.sea_zones.rules.encounter_records import REPORT, RESULT, PublishedReport, Summary
from warroom.rulesets.sea_zones.rules.engagements import engagements, waiting_challenges
from warroom.rulesets.sea_zones.rules.names import title_of
from warroom.rulesets.sea_zones.rules.result import EncounterResult
from warroom.rulesets.sea_zones.rules.scoring import Scoring
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter
from warroom.rulesets.sea_zones.rules.steps import STEPS
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id
from warroom.rulesets.sea_zones.upgrades import was_format_1_report_for_control

_HEADINGS = tuple(dict.fromkeys(step.heading for step in STEPS.values()))
# The battle sheet draws the tasks of these kinds in places of their own.
_ON_THE_SHEET = ("battle", "sheet", "drift")


class Layout(NamedTuple):
    """Which parts of the page an Encounter that is under way has, for this viewer."""

    # The viewer's tasks that have a card each, and those whose deadline is given under the cards.
    cards: list[Task]
    deadlines: list[Task]
    battle_task: Task | None
    sheet_task: Task | None
    drift_task: Task | None
    # A disputed report, unless the viewer has the card for settling it.
    dispute: Filing[BattleReport, EncounterResult] | None
    # Whom the Encounter waits for, if the viewer can only wait too.
    waits: list[Wait]
    shows_strapline: bool
    # What the players have said of whether it was played is shown to onlookers, and to a player who denied it.
    shows_answers: bool
    shows_own_denial: bool
    shows_objectives: bool
    shows_table: bool
    shows_forces_aside: bool


def encounter_page(view: SeaZonesView, query: Mapping[str, str], records: Records) -> dict[str, Any]:
    number = number_in(query.get("id"), _own_encounter(view))
    encounter = view.game.encounters.get(str(number))
    tasks = [task for task in view.tasks if task.subject == str(number)]
    page: dict[str, Any] = {
        "number": number,
        "encounter": encounter,
        "tasks": tasks,
        "has_other_moves": any(task not in tasks for task in view.asked),
        "title": title_of(encounter, view.players) if encounter else "No Encounter",
        "headings": _HEADINGS,
        "heading": STEPS[encounter.step].heading if encounter else "",
        "layout": None,
        "summary": None,
        "published": None,
        "explains_control": False,
    }
    if encounter and not encounter.is_settled:
        return page | {"layout": _layout(view, encounter, tasks)}
    if stored := records.record(RESULT, EVERYONE, number):
        summary = msgspec.json.decode(stored, type=Summary)
        page |= {"summary": summary, "title": summary.title}
    if stored := records.record(REPORT, EVERYONE, number):
        published = _read_report(stored)
        page["published"] = published
        page["explains_control"] = encounter is None and _was_for_control(published.scoring, view.game.settings)
    return page


def _own_encounter(view: SeaZonesView) -> int:
    """Gives the number of the viewer's Encounter, or else of their latest challenge, or else 0."""
    if encounter := engagements(view.game).get(my_id(view)):
        return int(encounter.id)
    challenges = waiting_challenges(view.game, my_id(view))
    return int(challenges[-1].id) if challenges else 0


@lru_cache(maxsize=32)
def _read_report(stored: bytes) -> PublishedReport:
    return msgspec.json.decode(stored, type=PublishedReport)


def _was_for_control(scoring: Scoring, rules: HouseRules) -> bool:
    if scoring.was_for_control is None:
        return was_format_1_report_for_control(scoring, rules)
    return scoring.was_for_control


def _layout(view: SeaZonesView, encounter: Encounter, tasks: list[Task]) -> Layout:
    step = encounter.step
    by_kind = {task.kind: task for task in tasks}
    filing = view.game.filings.get(encounter.id)
    cards = [task for task in tasks if task.kind not in _ON_THE_SHEET]
    # An opponent's denial that the game was played comes before the long form for reporting it.
    cards.sort(key=lambda task: task.kind != "unplayed")
    can_only_wait = (
        not any(task.waits for task in tasks) and step != "battle" and by_kind.keys().isdisjoint(("sent", "joined"))
    )
    has_forces = STEPS[step].heading not in ("Challenge", "Forces")
    return Layout(
        cards=cards,
        deadlines=[task for task in cards if task.waits and task.kind != "invited"],
        battle_task=by_kind.get("battle"),
        sheet_task=by_kind.get("sheet"),
        drift_task=by_kind.get("drift"),
        dispute=filing if filing and filing.disputer and "dispute" not in by_kind else None,
        waits=[wait for wait in view.waiting if wait.subject == encounter.id] if can_only_wait else [],
        shows_strapline=not (tasks and step == "invited"),
        shows_answers=not filing and not tasks and view.me not in encounter.parties,
        shows_own_denial=not filing and view.me in encounter.who_spoke(played=False),
        shows_objectives=has_forces,
        shows_table=has_forces and step not in ("terrain", "report"),
        shows_forces_aside=has_forces and step not in ("battle", "report"),
    )
