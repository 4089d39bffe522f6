"""The page behind "Correct this result": the report's form, then what would change, and then the saving."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import msgspec
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.club.corrections import CorrectResult
from warroom.club.submission import Submission
from warroom.engine.actions import Action
from warroom.engine.fields import describe
from warroom.engine.text import number_in
from warroom.history.settled_battles import SettledBattle
from warroom.storage import amending
from warroom.storage.past_seat import PastSeat
from warroom.web.action_page import fill_as_first_sent
from warroom.web.correction_cards import conflicts_of
from warroom.web.form_posts import Attempt, idempotency_key, inputs_of
from warroom.web.forms import Form
from warroom.web.htmx import go_to
from warroom.web.request_context import Visit, seated

# Each step of the page takes the place of the one before, without the page being left.
_NEXT_STEP = {"HX-Retarget": "#correcting", "HX-Reselect": "#correcting", "HX-Reswap": "outerHTML show:window:top"}


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def correct(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    request = visit.request
    past = amending.past_for_results(visit.session)
    if "line" in request.GET:
        battle_id = amending.battle_told_of(visit.session, past, number_in(request.GET.get("line"), 0))
        return go_to(request, visit.home + _address(battle_id))
    battle_id = request.GET.get("battle", "")
    battle = amending.settled_battle(visit.session, past, battle_id)
    page = _Page(visit, battle_id, battle, PastSeat.at_result(visit.session, past.campaign, battle))
    step = request.POST.get("_step")
    if request.method != "POST" or step == "edit":
        return page.form_step()
    attempt = Attempt(request)
    with attempt:
        report = page.sent_report()
        if step == "save":
            return page.save(report)
        if step == "draft":
            for change in battle.changes_for(report):
                amending.add_to_draft(visit.session, change)
            return go_to(request, f"{visit.home}amend")
        return page.review_step(report)
    return page.form_step(attempt)


def _address(battle_id: str) -> str:
    return f"correct?{urlencode({'battle': battle_id})}"


@dataclass
class _Page:
    visit: Visit
    battle_id: str
    battle: SettledBattle
    seat: PastSeat

    def form_step(self, attempt: Attempt | None = None) -> HttpResponse:
        chance = self.battle.chance
        form = Form(self.seat, self.seat.offer(chance.task.id, chance.report_type), chance.report_type)
        if self.visit.request.method == "POST":
            form.typed = inputs_of(self.visit.request)
        elif first_sent := self.seat.as_first_sent(chance.report_type, chance.task.id):
            fill_as_first_sent(form, *first_sent)
        form.refusal = attempt.refusal if attempt else None
        return self._render(attempt.status if attempt else 200, form=form, review=None)

    def sent_report(self) -> Action:
        chance = self.battle.chance
        inputs = inputs_of(self.visit.request)
        submission = Submission(chance.task.id, chance.report_type.tag(), inputs, is_form=True, is_fresh=True)
        return self.seat.move(submission).action

    def review_step(self, report: Action) -> HttpResponse:
        session = self.visit.session
        review = amending.review_of(session, self._correction(report))
        return self._render(
            200,
            form=None,
            review=review,
            conflicts=conflicts_of(session, review),
            typed=inputs_of(self.visit.request),
            reason=describe(CorrectResult).part("reason"),
        )

    def save(self, report: Action) -> HttpResponse:
        request = self.visit.request
        submission = Submission(None, CorrectResult.tag(), msgspec.to_builtins(self._correction(report)))
        self.visit.session.act(submission, idempotency_key(request, CorrectResult.tag()))
        return go_to(request, f"{self.visit.home}log")

    def _correction(self, report: Action) -> CorrectResult:
        reason = self.visit.request.POST.get("_reason", "")
        return CorrectResult(battle=self.battle_id, report=msgspec.to_builtins(report), reason=reason)

    def _render(self, status: int, **step: Any) -> HttpResponse:
        address = _address(self.battle_id)
        response = self.visit.render("correct.html", "log", status, address=address, result=self.battle.line, **step)
        for name, value in _NEXT_STEP.items():
            response[name] = value
        return response
