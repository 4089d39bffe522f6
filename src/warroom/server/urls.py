"""Every address."""

from django.urls import path

from warroom.api.routes import api
from warroom.web import (
    acting,
    campaign,
    downloads,
    errors,
    front,
    gallery,
    importing,
    joining,
    moving,
    pictures,
    printing,
)

urlpatterns = [
    path("c/<slug:campaign_id>/", campaign.now),
    path("c/<slug:campaign_id>/do", acting.do),
    path("c/<slug:campaign_id>/desk", campaign.desk),
    path("c/<slug:campaign_id>/standings", campaign.standings),
    path("c/<slug:campaign_id>/log", campaign.log),
    path("c/<slug:campaign_id>/rules", campaign.rules),
    path("c/<slug:campaign_id>/seat", campaign.seat),
    path("c/<slug:campaign_id>/pictures", pictures.add),
    path("c/<slug:campaign_id>/pictures/<slug:name>", pictures.show),
    path("c/<slug:campaign_id>/read-map", importing.read_map),
    path("c/<slug:campaign_id>/files", printing.files),
    path("c/<slug:campaign_id>/print", printing.printout),
    path("c/<slug:campaign_id>/report", printing.report),
    path("c/<slug:campaign_id>/sheets/<str:file>", downloads.sheet),
    path("c/<slug:campaign_id>/export", moving.export),
    path("c/<slug:campaign_id>/verify", moving.check),
    path("c/<slug:campaign_id>/<slug:name>", campaign.ruleset_page),
    path("api/", api.urls),
    path("", front.front),
    path("new", front.new_campaign),
    path("import", moving.bring_in),
    path("calendar/<slug:key>.ics", downloads.calendar),
    path("demo", front.demo),
    path("host/<slug:token>", joining.host),
    path("join/<slug:code>", joining.join),
    path("seat/<slug:token>", joining.take_seat),
    path("gallery", gallery.gallery),
    path("healthz", front.health),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
