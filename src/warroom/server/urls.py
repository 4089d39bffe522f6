"""Every address."""

from django.urls import include, path, re_path

from warroom.api.routes import api
from warroom.web import (
    action_page,
    campaign_pages,
    chronicle,
    club_night,
    correcting,
    desk,
    downloads,
    errors,
    export_import,
    front_page,
    gallery,
    health_check,
    host_page,
    joining,
    keepsake,
    lab,
    map_file,
    notices,
    overriding,
    pictures,
    printouts,
    result_correcting,
)

# These are served in the folder of each kind of seat.
_PAGES = [
    path("", campaign_pages.now),
    path("do", action_page.do),
    path("desk", desk.overview),
    path("standings", campaign_pages.standings),
    path("log", campaign_pages.log),
    path("rules", campaign_pages.rules),
    path("seat", campaign_pages.seat),
    path("players", desk.players),
    path("schedule", desk.schedule),
    path("notices", notices.notices),
    path("night", club_night.night),
    path("screen", club_night.screen),
    path("journal", correcting.journal),
    path("entry", correcting.entry),
    path("amend", correcting.amend),
    path("rewind", correcting.rewind),
    path("correct", result_correcting.correct),
    path("values", overriding.values),
    path("house-rules", overriding.house_rules),
    path("lab", lab.start_for_a_campaign),
    path("chronicle", chronicle.chronicle),
    path("story", chronicle.story),
    path("keepsake", keepsake.keepsake),
    path("pictures", pictures.add),
    path("pictures/<slug:name>", pictures.show),
    path("read-map", map_file.read_map),
    path("files", printouts.files),
    path("print", printouts.printout),
    path("report", printouts.report),
    path("sheets/<str:file>", downloads.sheet),
    path("export", export_import.export),
    path("verify", export_import.verify_campaign),
    path("<slug:name>", campaign_pages.ruleset_page),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(_PAGES)),
    path("c/<slug:campaign_id>/for/<slug:seat>/", include(_PAGES)),
    re_path(r"^c/(?P<campaign_id>\w+)/(?P<when>instead|before)/(?P<entry>[0-9]{1,9})/(?P<seat>\w+)/", include(_PAGES)),
    path("watch/<slug:watch_code>/", include(_PAGES)),
    path("api/", api.urls),
    path("", front_page.front),
    path("new", front_page.new_campaign),
    path("campaigns", host_page.campaigns),
    path("lab", lab.start),
    path("lab/<slug:id>", lab.show),
    path("import", export_import.import_campaign),
    path("calendar/<slug:key>.ics", downloads.calendar),
    path("rules/<slug:key>", front_page.rules),
    path("open", front_page.open_link),
    path("demo", front_page.demo),
    path("host/<slug:token>", joining.host),
    path("join/<slug:code>", joining.join),
    path("seat/<slug:token>", joining.take_seat),
    path("gallery", gallery.gallery),
    path("healthz", health_check.healthz),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
