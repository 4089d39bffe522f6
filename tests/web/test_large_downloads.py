"""A campaign with many photos: its export, its import and its keepsake."""

import io
import tracemalloc
from contextlib import contextmanager

import pytest
from django.test import Client
from PIL import Image

from tests.stored import Stored
from warroom.club.stories import Tell
from warroom.engine.state import GAMESMASTER
from warroom.storage import campaign_file, export_import, seats
from warroom.storage.models import Picture

pytestmark = pytest.mark.django_db
MB = 10**6


def add_photo(stored, number, size):
    """Stores a small picture that is padded out, since encoding one that is really so large takes a second."""
    Image.new("RGB", (number + 1, 9), "red").save(saved := io.BytesIO(), "WEBP")
    name = f"{number:024x}"
    Picture.objects.create(campaign_id=stored.id, name=name, data=saved.getvalue().ljust(size, b"\0"), is_photo=True)
    return name


@contextmanager
def memory_within(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most
    finally:
        tracemalloc.stop()


def test_an_export_with_122_photos_imports_with_each_as_it_was(tmp_path):
    stored = Stored.demo()
    names = [add_photo(stored, number, 1_300_000) for number in range(122)]
    master = stored.person(GAMESMASTER)
    path = tmp_path / "export.json"
    with memory_within(60 * MB):
        with path.open("wb") as file:
            file.writelines(master.page("export"))
        twin = export_import.store(campaign_file.read_path(path))
    assert path.stat().st_size > 200 * MB
    path.unlink()
    for name in names:
        original, copy = (Picture.objects.get(campaign=each, name=name).data for each in (stored.id, twin))
        assert copy == original


def test_a_file_larger_than_any_export_is_refused_unread():
    host = {"Authorization": f"Bearer {seats.new_host_token()}"}
    answer = Client().post("/api/import", b"{}", "application/json", headers=host, CONTENT_LENGTH="2000000001")
    assert (answer.status_code, answer.json()["error"]) == (422, "A campaign file is at most 2 GB.")


def test_a_keepsake_holds_a_photo_once_however_many_stories_show_it():
    stored = Stored.demo()
    ana = stored.person("p1")
    photo = add_photo(stored, 0, MB)
    for _ in range(5):
        assert ana.post(None, Tell("Again", picture=photo)).status_code == 200
    keepsake = ana.page("keepsake").text
    assert keepsake.count("A photo for “Again”") == 5
    assert keepsake.count("data:image/webp") == 1


def test_a_keepsake_is_never_in_memory_whole():
    stored = Stored.demo()
    ana = stored.person("p1")
    # Compiles the templates, which is slow while memory is traced.
    ana.page("keepsake")
    for number in range(30):
        assert ana.post(None, Tell("Another", picture=add_photo(stored, number, 1_300_000))).status_code == 200
    with memory_within(30 * MB):
        answer = ana.page("keepsake", **{"Accept-Encoding": "gzip"})
        size = sum(len(part) for part in answer)
    assert size > 30 * 1_300_000
    assert answer["Content-Disposition"].startswith("attachment")
