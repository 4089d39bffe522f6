"""The chronicle's file, opened with no server."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.live_server import demo
from tests.server.crowd import session


def test_a_photo_that_two_stories_share_shows_in_both(server, new_phone, tmp_path):
    campaign = demo(server.data, "--turns", 0)
    home = f"{server.url}/api/campaigns/{campaign['id']}"
    ana = session()
    ana.headers["Authorization"] = f"Bearer {campaign['seats'][1]['token']}"
    Image.new("RGB", (600, 300), "teal").save(photo := io.BytesIO(), "PNG")
    name = ana.post(f"{home}/pictures?photo", photo.getvalue()).json()["picture"]
    for title in ("The first day", "The second day"):
        story = {"action": {"type": "tell", "title": title, "picture": name}}
        assert ana.post(f"{home}/actions", json=story, headers={"Idempotency-Key": title}).ok
    keepsake = tmp_path / "chronicle.html"
    keepsake.write_bytes(ana.get(f"{home}/keepsake").content)

    reader = new_phone()
    reader.page.goto(keepsake.as_uri())
    photos = reader.page.locator(".story img")
    expect(photos).to_have_count(2)
    for shown in photos.all():
        shown.scroll_into_view_if_needed()
        expect(shown).to_have_js_property("naturalWidth", 600)
    reader.inspect("shared-photo")
