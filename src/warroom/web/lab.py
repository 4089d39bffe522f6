"""Testing house rules in the lab, from the creation form or from a campaign's own."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from warroom.club.expected_players import USUAL_PLAYERS
from warroom.club.form_inputs import nested
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.ruleset import Ruleset
from warroom.lab.study import Study, preset_called
from warroom.rulesets import ruleset_called
from warroom.storage import lab_jobs
from warroom.storage.models import LabRun
from warroom.storage.seats import NewCampaign
from warroom.web import lab_report
from warroom.web.access import is_host, shows_refusals
from warroom.web.downloads import attachment
from warroom.web.form_posts import inputs_of
from warroom.web.htmx import go_to, is_htmx
from warroom.web.rendering import macros, render
from warroom.web.request_context import Visit, seated


def _submit(
    request: HttpRequest,
    ruleset: Ruleset,
    settings: dict[str, Any],
    side_sizes: Sequence[int],
    drawn_map: object = None,
    players: str = "",
) -> HttpResponse:
    """Queues a study of those settings, and shows its progress. `players` is for a form whose lab box does not ask."""
    typed = inputs_of(request)
    preset = typed.get("lab.against")
    wanted = {
        "ruleset": ruleset.key,
        "players": typed.get("lab.players", players),
        "settings": settings,
        "against": preset_called(ruleset.key, preset) if preset else None,
        "map": msgspec.json.decode(msgspec.json.encode(drawn_map)),
    }
    study = read(Study, wanted, from_text=True).with_sides_like(side_sizes)
    if preset and len({each.settings for each in study.scenarios()}) == 1:
        raise Refusal(f"These settings are the same as “{preset}”, so there is nothing to compare.")
    run_id = lab_jobs.submit(study)
    if is_htmx(request):
        return _progress(lab_jobs.find(run_id))
    return go_to(request, f"/lab/{run_id}")


@require_POST
@shows_refusals
def start(request: HttpRequest) -> HttpResponse:
    """Tests the house rules on the form that creates a campaign."""
    if not is_host(request):
        raise NotYours("The lab is for the host, and for a campaign's gamesmaster.")
    ruleset = ruleset_called(request.POST.get("ruleset", ""))
    typed = inputs_of(request)
    settings = nested(describe(ruleset.settings), typed, f"{ruleset.key}.")
    side_names = nested(describe(NewCampaign), typed).get("sides", ())
    side_sizes = [0 for name in side_names if name]
    return _submit(request, ruleset, settings, side_sizes, players=typed.get("players") or str(USUAL_PLAYERS))


@require_POST
@seated
def start_for_a_campaign(visit: Visit) -> HttpResponse:
    """Tests a campaign's house rules, with any changes typed into their form."""
    visit.check_gamesmaster()
    view = visit.session.view
    ruleset = visit.session.ruleset
    if visit.session.is_playground:
        raise NotYours("The lab is not open to demos.")
    settings = msgspec.to_builtins(view.settings) | nested(describe(ruleset.settings), inputs_of(visit.request))
    side_sizes = [len(view.present.keys() & side.members) for side in view.sides.named]
    return _submit(visit.request, ruleset, settings, side_sizes, ruleset.lab.drawn_map(view))


def _progress(run: LabRun) -> HttpResponse:
    return HttpResponse(macros("lab_parts.html").progress(run, lab_report.worded(lab_jobs.report_of(run))))


@require_safe
@shows_refusals
def show(request: HttpRequest, id: str) -> HttpResponse:
    """Shows a study's report: as a page, as a fragment with `?brief`, or as a download with `?file`."""
    run = lab_jobs.find(id)
    report = lab_jobs.report_of(run)
    if "brief" in request.GET:
        return _progress(run)
    if "file" in request.GET and report:
        return attachment("Warroom lab", "html", lab_report.as_file(report).encode(), "text/html; charset=utf-8")
    return render("lab.html", run=run, worded=lab_report.worded(report))
