"""The API's calls. They reach campaigns exactly as the pages do."""

from functools import lru_cache
from typing import Any

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from warroom.api import desk, files, hosting, schemas
from warroom.api.authentication import SeatToken, session_of
from warroom.api.json_bodies import body_of, documented, key_of, reply
from warroom.club.corrections import Amend, Rewind
from warroom.club.gamesmaster_actions import End
from warroom.club.meetings import SetMeetings
from warroom.club.moves import action_type
from warroom.club.overrides import AddToForce
from warroom.club.submission import Submission
from warroom.engine.actions import Action
from warroom.engine.real_dice import DiceTask
from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.rulebook import Rulebook
from warroom.engine.schema import schema
from warroom.engine.tasks import Task
from warroom.engine.text import plain_json
from warroom.engine.view import View
from warroom.formats.rulebooks import rulebook_of
from warroom.lab.study import presets
from warroom.rulesets import installed
from warroom.storage import amending, seats, tokens
from warroom.storage.log import NumberedLine
from warroom.storage.seat_session import SeatSession
from warroom.web import errors
from warroom.web.links import join_link, seat_link, watch_link
from warroom.web.polling import not_modified, with_etag
from warroom.web.rate_limits import JOINS

LOG_PAGE = 50

api = NinjaAPI(title="Warroom", version="1", docs_url=None, auth=SeatToken())
api.add_router("/campaigns", desk.router)
api.add_router("/campaigns", files.router)
api.add_router("", hosting.router)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return errors.refusal_page(request, refusal)


@api.exception_handler(AuthenticationError)
def _no_token(request: HttpRequest, error: Any) -> HttpResponse:
    return errors.refusal_page(request, errors.NoSeat("Send your token in the header “Authorization: Bearer TOKEN”."))


@api.exception_handler(ValidationError)
def _bad_parameter(request: HttpRequest, error: Any) -> HttpResponse:
    problem = error.errors[0]
    return errors.refusal_page(request, Refusal(f"“{problem['loc'][-1]}” cannot be read. {problem['msg']}."))


@api.exception_handler(RequestDataTooBig)
def _too_big(request: HttpRequest, error: Any) -> HttpResponse:
    return errors.bad_request(request, error)


@api.get("/campaigns/{id}", openapi_extra=documented(schemas.Position))
def position(request: HttpRequest, id: str) -> HttpResponse:
    """The campaign as your seat sees it. Send the last ETag as If-None-Match to get 304 while nothing has changed."""
    session = session_of(request)
    return not_modified(request, session) or with_etag(reply(_position(session)), session)


@api.get("/campaigns/{id}/past/{chapter}", openapi_extra=documented(schemas.Position))
def past(request: HttpRequest, id: str, chapter: int, lift_fog: bool = False) -> HttpResponse:
    """As you knew it when that turn began or, with no turns, after one result fewer. Who sees all may lift the fog."""
    return reply(_position(session_of(request).at_chapter(max(chapter, 1), lifts_fog=lift_fog)))


def _position(session: SeatSession) -> schemas.Position:
    view = session.view
    return schemas.Position(
        id=session.campaign_id,
        name=view.name,
        ruleset=session.ruleset.key,
        status=view.status,
        turn=view.turn,
        phase=view.phase,
        ended=view.status == "ended",
        view=schemas.SeatView(**{name: getattr(view, name) for name in schemas.SeatView.__struct_fields__}),
        standings=[schemas.Ranked.of(standing, view.players[standing.player]) for standing in session.standings],
        sides=schemas.RankedSide.table(view, session.standings),
    )


@api.get("/campaigns/{id}/prompts", openapi_extra=documented(schemas.Prompts))
def prompts(request: HttpRequest, id: str) -> HttpResponse:
    """Your open tasks, those that hold the campaign up first, and the actions that need no task."""
    session = session_of(request)
    view = session.view
    tasks = sorted(view.tasks, key=lambda task: (not task.waits, not task.asks))
    powers = [_offer(power, view, "") for power in session.powers]
    additions = []
    if AddToForce in session.powers:
        additions = [_offer(addition, view, "") for addition in session.ruleset.interface.glossary.additions]
    return reply(schemas.Prompts([_prompt(task, view) for task in tasks if task.offers], powers, additions))


def _prompt(task: Task, view: View[Any]) -> schemas.Prompt:
    return schemas.Prompt(
        task=task.id,
        title=task.title,
        subject=task.subject,
        waits=task.waits,
        your_move=task.asks,
        actions=[_offer(action, view, task.subject) for action in task.offers],
        default=task.default,
        dice=task.dice if isinstance(task, DiceTask) else (),
    )


def _offer(action: type[Action], view: View[Any], subject: str) -> schemas.Offer:
    return schemas.Offer(action.tag(), action.label, action.is_sealed, schema(action, action.choices(view, subject)))


@api.get("/campaigns/{id}/log", openapi_extra=documented(schemas.Log))
def log(request: HttpRequest, id: str, after: int = 0) -> HttpResponse:
    """Your log, oldest first. Pass `next` as `after` for the following page."""
    session = session_of(request)
    until = max(after, 0) + LOG_PAGE
    entries = [_encoded_entry(line) for line in session.log(after, until)]
    return reply({"entries": entries, "next": until if until < session.view.log_length else None})


@lru_cache(maxsize=2048)
def _encoded_entry(numbered: NumberedLine) -> msgspec.Raw:
    fields = msgspec.structs.asdict(schemas.Entry.of(numbered.line))
    entry = schemas.NumberedEntry(**fields, number=numbered.number, struck=numbered.struck)
    return msgspec.Raw(plain_json(msgspec.json.encode(entry)))


@api.get("/campaigns/{id}/changes", openapi_extra=documented(schemas.ChangesAndDebts))
def changes(request: HttpRequest, id: str) -> HttpResponse:
    """What the last three amendments or rewinds changed for you, newest first, and what you owe now."""
    session = session_of(request)
    found = msgspec.convert(list(session.changes().values()), list[schemas.Changes], from_attributes=True)
    return reply(schemas.ChangesAndDebts(found, session.ruleset.debts(session.view)))


@api.post("/campaigns/{id}/actions", openapi_extra=documented(schemas.Acted, schemas.Acting, keyed=True))
def act(request: HttpRequest, id: str, preview: bool = False) -> HttpResponse:
    """Answers a task or uses a power. A preview saves, rolls and reveals nothing."""
    session = session_of(request)
    body = body_of(request, schemas.Acting)
    submission = Submission(body.task, body.action.get("type"), body.action)
    if preview:
        return reply(_preview(session, submission))
    receipt = session.act(submission, key_of(request))
    acted = schemas.Acted(saved=True, entries=[schemas.Entry.of(line) for line in receipt.lines])
    if action_type(session.ruleset, submission.type).makes_link:
        acted.token = tokens.for_new_link(id, key_of(request))
    return reply(acted)


def _preview(session: SeatSession, submission: Submission) -> schemas.Acted:
    acted = schemas.Acted(saved=False, entries=[schemas.Entry.of(line) for line in session.preview(submission)])
    action = session.move(submission).action
    if isinstance(action, Amend | Rewind):
        acted.review = msgspec.convert(amending.review_of(session, action), schemas.Review, from_attributes=True)
    if isinstance(action, SetMeetings):
        acted.coming_up = session.coming_up().after(action).occasions()
    if isinstance(action, End) and (forecast := session.forecast_end()):
        acted.standings = [schemas.Ranked.of(row, session.view.players[row.player]) for row in forecast.standings]
        acted.sides = schemas.RankedSide.table(session.view, forecast.standings)
    return acted


@api.get("/campaigns/{id}/rules", openapi_extra=documented(Rulebook))
def rules(request: HttpRequest, id: str) -> HttpResponse:
    """The rulebook, with this campaign's numbers."""
    session = session_of(request)
    return reply(rulebook_of(session.ruleset, session.view.settings, session.view.may_have_sides))


@api.get("/campaigns/{id}/scores", openapi_extra=documented(schemas.Scores))
def scores(request: HttpRequest, id: str) -> HttpResponse:
    """Each player's score after each turn."""
    return reply({"turns": {turn: msgspec.Raw(data) for turn, data in session_of(request).scores_by_turn()}})


@api.get("/campaigns/{id}/records/{kind}/{subject}", openapi_extra=documented(schemas.Records))
def records(request: HttpRequest, id: str, kind: str, subject: str, until: int = 2**31) -> HttpResponse:
    """What the ruleset kept of the past, such as a player's rosters: up to 20, newest first, numbered up to `until`."""
    found = session_of(request).records(kind, subject, until, 20)
    return reply(schemas.Records([schemas.Record(number, msgspec.Raw(data)) for number, data in found]))


@api.get("/campaigns/{id}/invitation", openapi_extra=documented(schemas.Invitation))
def invitation(request: HttpRequest, id: str) -> HttpResponse:
    """The join link and the spectator link, for the gamesmaster to hand out."""
    session = session_of(request)
    code = session.join_code
    if not code:
        raise NotYours("Only the gamesmaster hands out the join link.")
    watch = session.watch_code
    return reply(schemas.Invitation(code, join_link(request, code), watch, watch_link(request, watch)))


@api.get("/rulesets", auth=None, openapi_extra=documented(list[schemas.RulesetInfo]))
def rulesets(request: HttpRequest) -> HttpResponse:
    """The installed rulesets, each with the schema of its settings."""
    described = [
        schemas.RulesetInfo(ruleset.key, ruleset.title, ruleset.blurb, schema(ruleset.settings), presets(ruleset.key))
        for ruleset in installed().values()
    ]
    return reply(described)


@api.post("/join/{code}", auth=None, openapi_extra=documented(schemas.Seated, schemas.Joining, keyed=True))
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Takes a player's seat with the code from a join link."""
    guest = SeatSession.as_guest(code)
    if guest is None:
        raise errors.WrongLink("No campaign has that join code.")
    JOINS.check(request, guest.campaign_id)
    submission = Submission(None, "join", msgspec.structs.asdict(body_of(request, schemas.Joining)))
    token = seats.join(guest.campaign_id, submission, key_of(request))
    return reply(schemas.Seated(guest.campaign_id, token, seat_link(request, token)))
