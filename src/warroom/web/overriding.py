"""The gamesmaster's pages for overriding any value, adding a ship or a unit, and changing the house rules."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods
from msgspec import inspect, to_builtins

from warroom.club.form_inputs import flattened, nested
from warroom.club.game_values import Value, Values
from warroom.club.house_rules import ChangeRules
from warroom.club.overrides import AddToForce, Override, addition_type
from warroom.club.submission import Submission
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import Field, describe
from warroom.engine.glossary import Path
from warroom.engine.inputs import read
from warroom.storage.seat_session import SeatSession
from warroom.web.form_posts import Attempt, inputs_of
from warroom.web.htmx import go_to
from warroom.web.request_context import Visit, seated

_MOST_FOUND = 60
_LONGEST_SEARCH = 100
# A longer list of choices is drawn as a menu.
_MOST_PICKS = 8


class Link(NamedTuple):
    title: str
    address: str
    # The value that it leads to, in a few words.
    summary: str = ""


class Editor(NamedTuple):
    """What the gamesmaster can do to the value that is open."""

    can_set: bool
    can_add: bool
    # What is added needs a key to go under.
    needs_key: bool
    can_move: bool
    can_remove: bool
    # What its input holds at first.
    typed: str
    # What it may be, where that is a short list.
    options: list[str]


class Question(NamedTuple):
    """One field of the form for a new ship or unit."""

    field: Field
    choices: Choices | None
    is_menu: bool


def look_up(session: SeatSession, path: Path, words: str) -> tuple[Values, Value, list[Value]]:
    """Finds the value at `path`, with its parts or, given `words`, the single values under it that have them all."""
    campaign, _ = session.behind_the_seal()
    values = Values(campaign, session.ruleset.interface.glossary)
    here = values.at(path)
    wanted = words.casefold().split()
    if not wanted:
        return values, here, list(values.parts(here))
    found = (each for each in values.singles(here) if all(word in each.name.casefold() for word in wanted))
    return values, here, list(islice(found, _MOST_FOUND))


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def values(visit: Visit) -> HttpResponse:
    """Shows the values to browse and override or, with `add`, the form for that kind of ship or unit."""
    visit.check_gamesmaster()
    if "add" in visit.request.GET:
        glossary = visit.session.ruleset.interface.glossary
        return _addition_page(visit, addition_type(glossary, visit.request.GET["add"]))
    return _values_page(visit)


def _values_page(visit: Visit) -> HttpResponse:
    query = visit.request.GET
    words = query.get("words", "")[:_LONGEST_SEARCH]
    values, here, found = look_up(visit.session, tuple(query.getlist("path")), words)
    is_front = not here.path and not words
    can_override = Override.tag() in visit.powers
    # Additions are also offered on a list whose entries are too elaborate to type, such as a fleet's ships.
    offers_additions = can_override and (is_front or _holds_records(here))
    return visit.render(
        "values.html",
        visit.desk_tab,
        heading=here.titles[-1] if here.path else Override.label,
        here=here,
        trail=_trail_to(here),
        words=words,
        usual=_links(values, map(values.at, values.glossary.usual)) if is_front else [],
        found=_links(values, found, in_full=bool(words)),
        additions=_addition_links(visit.session) if offers_additions else [],
        editor=_editor(values, here) if can_override and here.path else None,
        shown=values.shown(here),
        reason=describe(Override).part("reason"),
    )


def _address(path: Path) -> str:
    return "values?" + urlencode({"path": path}, doseq=True)


def _trail_to(here: Value) -> list[Link]:
    """Links to each value that holds this one, outermost first."""
    if not here.path:
        return []
    holders = [Link(title, _address(here.path[:depth])) for depth, title in enumerate(here.titles[:-1], 1)]
    return [Link("All values", "values"), *holders]


def _links(values: Values, found: Iterable[Value], in_full: bool = False) -> list[Link]:
    return [Link(each.name if in_full else each.titles[-1], _address(each.path), values.shown(each)) for each in found]


def _addition_links(session: SeatSession) -> list[Link]:
    """Links to each form that can be filled in, which one cannot if nobody has a roster to add to."""
    links = []
    for addition in session.ruleset.interface.glossary.additions:
        if all(choices.labels for choices in addition.choices(session.view, "").values()):
            links.append(Link(addition.label, f"values?add={addition.tag()}"))
    return links


def _holds_records(value: Value) -> bool:
    return isinstance(value.held, list | tuple) and value.entry_type is None


def _editor(values: Values, here: Value) -> Editor:
    return Editor(
        can_set=here.is_single,
        can_add=here.entry_type is not None and here.has_free_entries,
        needs_key=here.is_table,
        can_move=here.is_entry and values.at(here.path[:-1]).is_table,
        can_remove=here.is_entry,
        typed=values.shown(here) if here.is_single and here.held not in (None, "") else "",
        options=_options(values, here),
    )


def _options(values: Values, value: Value) -> list[str]:
    """Lists what a value, or a new entry in it, may be. It gives none if that is no short list."""
    info = value.info if value.is_single else value.entry_type
    if isinstance(info, inspect.BoolType):
        return ["yes", "no"]
    if isinstance(info, inspect.LiteralType):
        options = [str(option) for option in info.values]
        return [*options, ""] if value.is_optional else options
    campaign = values.campaign
    holds_player = value.is_single and value.held in campaign.players
    if isinstance(info, inspect.StrType) and (holds_player or value.path[-1] in ("owner", "owners")):
        return [*(campaign.players[player].name for player in campaign.present), ""]
    return []


def _addition_page(visit: Visit, addition: type[Action]) -> HttpResponse:
    request = visit.request
    session = visit.session
    session.offer(None, AddToForce)
    attempt = Attempt(request)
    typed: Mapping[str, str] = {}
    if request.method == "POST":
        typed = inputs_of(request)
        with attempt:
            action = read(addition, nested(describe(addition), typed), from_text=True)
            wanted = {"addition": to_builtins(action), "reason": typed.get("reason", "")}
            session.act(Submission(None, AddToForce.tag(), wanted), request.POST.get("_key", ""))
            return go_to(request, f"{visit.home}log")
    choices = addition.choices(session.view, "")
    return visit.render(
        "addition.html",
        visit.desk_tab,
        attempt.status,
        addition=addition,
        questions=[_question(field, choices.get(field.choices)) for field in describe(addition).parts],
        typed=typed,
        refusal=attempt.refusal,
        reason=describe(AddToForce).part("reason"),
    )


def _question(field: Field, choices: Choices | None) -> Question:
    is_menu = choices is not None and (len(choices.labels) > _MOST_PICKS or not field.required)
    return Question(field, choices, is_menu)


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def house_rules(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    request = visit.request
    session = visit.session
    session.offer(None, ChangeRules)
    attempt = Attempt(request)
    settings = session.view.settings
    record = describe(session.ruleset.settings)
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
