"""The address at which a monitor or a proxy asks whether this node is well."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from warroom.storage import health
from warroom.storage.models import Campaign


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if health.is_damaged():
        return HttpResponse(f"{health.DAMAGE}.\n", "text/plain", status=503)
    # If the database cannot be reached, this query raises, and the answer is 503.
    Campaign.objects.exists()
    return HttpResponse("ok\n", "text/plain")
