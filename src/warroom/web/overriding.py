"""Overriding any value, and changing the house rules."""

from itertools import islice

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import inspect

from warroom.club.form_inputs import flattened, nested
from warroom.club.game_values import Value, Values
from warroom.club.house_rules import ChangeRules
from warroom.club.overrides import Override
from warroom.club.submission import Submission
from warroom.engine.fields import describe
from warroom.storage.seat_session import SeatSession
from warroom.web.errors import Attempt
from warroom.web.request_context import Visit, go_to, inputs_of, seated

MOST_FOUND = 60


def look_up(session: SeatSession, path: tuple[str, ...], words: str) -> tuple[Values, Value, list[Value]]:
    """The value at `path`, and its parts or else the single values under it that have all the words."""
    every = Values(session.behind_the_seal()[0], session.ruleset.interface.glossary)
    here, wanted = every.at(path), words.casefold().split()
    if not wanted:
        return every, here, list(every.parts(here))
    found = (each for each in every.singles(here) if all(word in each.name.casefold() for word in wanted))
    return every, here, list(islice(found, MOST_FOUND))


def _options(every: Values, info: inspect.Type | None, value: Value) -> list[str]:
    """What it may be, where that is a short list."""
    if isinstance(info, inspect.BoolType):
        return ["yes", "no"]
    if isinstance(info, inspect.LiteralType):
        return [str(each) for each in info.values]
    players = every.campaign.players
    is_player = isinstance(info, inspect.StrType) and (
        (value.is_single and value.held in players) or value.path[-1] in ("owner", "owners")
    )
    return [*(players[each].name for each in every.campaign.present), ""] if is_player else []


@require_safe
@seated
def values(visit: Visit) -> HttpResponse:
    visit.at_the_desk()
    query = visit.request.GET
    words = query.get("words", "")[:100]
    every, here, found = look_up(visit.session, tuple(query.getlist("path")), words)
    return visit.render(
        "values.html",
        visit.desk_tab,
        every=every,
        here=here,
        found=found,
        words=words,
        usual=[] if here.path or words else [every.at(path) for path in every.glossary.usual],
        options=_options(every, here.info if here.is_single else here.entry_type, here) if here.path else [],
        takes_more=here.entry_type is not None,
        is_table=isinstance(here.info, inspect.DictType),
        is_keyed=here.is_entry and isinstance(every.at(here.path[:-1]).info, inspect.DictType),
        reason=describe(Override).part("reason"),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def house_rules(visit: Visit) -> HttpResponse:
    visit.at_the_desk()
    request, session, attempt = visit.request, visit.session, Attempt(visit.request)
    session.offer(None, ChangeRules)
    settings, record = session.view.settings, describe(session.ruleset.settings)
    typed = flattened(record, settings)
    if request.method == "POST":
        typed = inputs_of(request)
        wanted = {"settings": nested(record, typed), "reason": typed.get("reason", "")}
        with attempt:
            session.act(Submission(None, ChangeRules.tag(), wanted), request.POST.get("_key", ""))
            return go_to(request, f"{visit.home}log")
    fixed = () if session.view.status == "setup" else settings.FIXED
    return visit.render(
        "house_rules.html",
        visit.desk_tab,
        attempt.status,
        fields=[field for field in record.parts if field.attribute not in fixed],
        fixed=[field.title for field in record.parts if field.attribute in fixed],
        typed=typed,
        refusal=attempt.refusal,
        reason=describe(ChangeRules).part("reason"),
    )
