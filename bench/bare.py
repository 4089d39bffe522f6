"""Serves the yardstick: a page with one query, a one-line template and no middleware, on granian with no gateway."""

import os
import sys

import jinja2

_TEMPLATE = jinja2.Template("<h1>{{ ruleset }}</h1>", autoescape=True)
urlpatterns = []


def page(request):
    from django.http import HttpResponse

    from warroom.storage.models import Campaign

    return HttpResponse(_TEMPLATE.render(ruleset=Campaign.objects.values_list("ruleset", flat=True)[0]))


def application():
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application
    from django.urls import path

    settings.MIDDLEWARE = []
    settings.ROOT_URLCONF = __name__
    urlpatterns.append(path("healthz", page))
    return get_wsgi_application()


if __name__ == "__main__":
    from granian import Granian

    _, _, data, _, port = sys.argv
    os.environ.update(WARROOM_DATA=data, DJANGO_SETTINGS_MODULE="warroom.server.settings")
    Granian(
        "bench.bare:application", port=int(port), interface="wsgi", factory=True, blocking_threads=8, log_level="error"
    ).serve()
