"""Testing house rules in the lab, from the creation form or from a campaign's own."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from warroom.club.form_inputs import nested
from warroom.engine.fields import describe, read
from warroom.engine.refusal import Missing, NotYours, Refusal
from warroom.engine.ruleset import Ruleset
from warroom.lab.study import Study, preset_called
from warroom.rulesets import ruleset_called
from warroom.storage import lab_jobs
from warroom.storage.models import LabRun
from warroom.web import lab_report
from warroom.web.downloads import attachment
from warroom.web.errors import is_live
from warroom.web.rendering import macros, render
from warroom.web.request_context import Visit, go_to, inputs_of, is_host, refusing, seated


def _start(request: HttpRequest, ruleset: Ruleset, settings: dict[str, Any], drawn_map: object = None) -> HttpResponse:
    typed = inputs_of(request)
    wanted = {
        "ruleset": ruleset.key,
        "players": typed.get("lab.players", ""),
        "settings": settings,
        "against": preset_called(ruleset.key, typed["lab.against"]) if typed.get("lab.against") else None,
        "map": msgspec.json.decode(msgspec.json.encode(drawn_map)),
    }
    study = read(Study, wanted, from_text=True)
    if study.against is not None and len({arm.settings for arm in study.arms()}) == 1:
        raise Refusal(f"These settings are the same as “{typed['lab.against']}”, so there is nothing to compare.")
    id = lab_jobs.submit(study)
    return _progress(run_called(id)) if is_live(request) else go_to(request, f"/lab/{id}")


@require_POST
@refusing
def start(request: HttpRequest) -> HttpResponse:
    if not is_host(request):
        raise NotYours("The lab is for the host, and for a campaign's gamesmaster.")
    ruleset = ruleset_called(request.POST.get("ruleset", ""))
    return _start(request, ruleset, nested(describe(ruleset.settings), inputs_of(request), f"{ruleset.key}."))


@require_POST
@seated
def start_for_a_campaign(visit: Visit) -> HttpResponse:
    visit.at_the_desk()
    view, ruleset = visit.session.view, visit.session.ruleset
    if visit.session.is_playground:
        raise NotYours("The lab is not open to demos.")
    settings = msgspec.to_builtins(view.settings) | nested(describe(ruleset.settings), inputs_of(visit.request))
    return _start(visit.request, ruleset, settings, ruleset.lab.drawn_map(view))


def run_called(id: str) -> LabRun:
    if (run := LabRun.objects.filter(id=id).first()) is None:
        raise Missing("There is no such test. Only the newest are kept.")
    return run


def _progress(run: LabRun) -> HttpResponse:
    return HttpResponse(macros("lab_parts.html").progress(run, lab_report.drawn(lab_jobs.report_of(run))))


@require_safe
@refusing
def show(request: HttpRequest, id: str) -> HttpResponse:
    run = run_called(id)
    report = lab_jobs.report_of(run)
    if "brief" in request.GET:
        return _progress(run)
    if "file" in request.GET and report:
        return attachment("Warroom lab", "html", lab_report.as_file(report).encode(), "text/html; charset=utf-8")
    return render("lab.html", run=run, drawn=lab_report.drawn(report))
