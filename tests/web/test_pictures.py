"""A picture under a map, sent through the pages and through the API."""

import io
import struct
import zlib
from random import Random

import pytest
from django.test import Client
from PIL import Image, ImageChops

from tests.stored import Stored, words
from warroom.club.members import Join
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.rulesets import ruleset_called
from warroom.storage.models import Picture

pytestmark = pytest.mark.django_db


def picture(format="PNG", size=(60, 40), mode="RGB", colour="red", **options):
    Image.new(mode, size, colour).save(saved := io.BytesIO(), format, **options)
    return saved.getvalue()


def noise(format):
    Image.frombytes("RGB", (99, 99), Random(1).randbytes(99 * 99 * 3)).save(saved := io.BytesIO(), format)
    return saved.getvalue()


def claiming(width, height):
    """A small PNG whose header gives another size, so decoding it could only fail."""
    sent = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + sent[24:29]
    return sent[:12] + header + struct.pack(">I", zlib.crc32(header)) + sent[33:]


@pytest.fixture
def lobby():
    return Stored.after(ruleset_called("hex-conquest"), [Move(GUEST, None, Join("Ana"))])


def by_page(person, sent):
    return person.browser.post(f"{person.home}pictures", sent, "image/png", headers={"HX-Request": "true"})


def by_api(person, sent):
    return person.program.post(f"{person.api_home}/pictures", sent, "image/png")


def served(lobby, sent, send=by_api):
    answer = lobby.person("p1").page(f"pictures/{send(lobby.person(GAMESMASTER), sent).json()['picture']}")
    assert answer["Content-Type"] == "image/webp"
    return answer.content


@pytest.mark.parametrize("send", [by_page, by_api])
@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "RGB"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGB")],
)
def test_a_picture_is_served_in_our_own_encoding(lobby, send, format, mode):
    data = served(lobby, picture(format, mode=mode) + b"<script>stowaway</script>", send)
    shown = Image.open(io.BytesIO(data))
    assert (shown.format, shown.size) == ("WEBP", (60, 40))
    assert b"stowaway" not in data


def test_a_photograph_is_turned_upright_and_loses_what_the_camera_noted(lobby):
    noted = Image.Exif()
    noted[0x0112], noted[0x010F] = 6, "Camera of Ana"
    data = served(lobby, picture("JPEG", exif=noted))
    assert Image.open(io.BytesIO(data)).size == (40, 60)
    assert b"Camera" not in data


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_malformed_notes_from_a_camera_are_no_crash(lobby):
    noted, master, random = Image.Exif(), lobby.person(GAMESMASTER), Random(1)
    noted.update({0x0112: 6, 0x010F: "Camera", 0x011A: 72.0, 0x0132: "2020:01:01 00:00:00"})
    sent = picture("JPEG", exif=noted)
    for _ in range(150):
        at = sent.index(b"Exif") + 6 + random.randrange(70)
        assert by_api(master, sent[:at] + random.randbytes(1) + sent[at + 1 :]).status_code in (200, 422)


def test_a_scan_with_16_bits_of_grey_keeps_its_shade(lobby):
    shown = Image.open(io.BytesIO(served(lobby, picture(mode="I;16", colour=0x4000))))
    assert shown.getpixel((5, 5))[0] == pytest.approx(0x40, abs=3)


def test_a_large_picture_is_shrunk_in_proportion(lobby):
    assert Image.open(io.BytesIO(served(lobby, picture(size=(6000, 100))))).size == (3000, 50)


@pytest.mark.parametrize("options", [{}, {"progressive": True}])
def test_a_phones_48_megapixel_photo_is_taken(options):
    sent = picture("JPEG", size=(8064, 6048), mode="L", **options).ljust(20_000_000)
    ana = Stored.demo().person("p1")
    answer = ana.program.post(f"{ana.api_home}/pictures?photo", sent, "image/jpeg").json()
    assert (answer["width"], answer["height"]) == (1400, 1050)


def test_a_jpeg_that_carries_a_second_picture_is_taken(lobby):
    sent = picture("MPO", save_all=True, append_images=[Image.new("RGB", (6, 4))])
    assert Image.open(io.BytesIO(served(lobby, sent))).size == (60, 40)


def test_a_progressive_jpeg_that_would_take_400_megabytes_is_refused(lobby):
    sent = picture("JPEG", progressive=True, subsampling=0)
    size_at = sent.index(b"\xff\xc2") + 5
    sent = sent[:size_at] + struct.pack(">HH", 8000, 8500) + sent[size_at + 4 :]
    assert "too much memory" in words(by_api(lobby.person(GAMESMASTER), sent))


def test_shrinking_a_tall_picture_leaves_no_seams(lobby):
    rows = Random(1).randbytes(3100)
    stripes = Image.frombytes("L", (1, 3100), rows).resize((1000, 3100), Image.Resampling.NEAREST)
    stripes.save(sent := io.BytesIO(), "PNG")
    shown = Image.open(io.BytesIO(served(lobby, sent.getvalue()))).convert("L")
    shrunk_whole = stripes.resize((968, 3000))
    # WebP itself shifts a shade by a few steps.
    assert ImageChops.difference(shown, shrunk_whole).getextrema()[1] < 20


def test_a_palettes_transparent_colour_stays_transparent(lobby):
    shown = Image.open(io.BytesIO(served(lobby, picture(mode="P", transparency=0))))
    assert shown.getpixel((5, 5))[3] == 0


BAD = {
    "empty": (b"", "not a PNG, JPEG, WebP or GIF"),
    "SVG": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG, JPEG, WebP or GIF"),
    "TIFF": (picture("TIFF"), "not a PNG, JPEG, WebP or GIF"),
    "half a PNG": (noise("PNG")[:9000], "damaged or cut short"),
    "half a JPEG": (noise("JPEG")[:3000], "damaged or cut short"),
    "too many bytes": (picture().ljust(30_200_000), "at most 30 MB, and that is 30.2"),
    "too many pixels": (claiming(8000, 5001), "at most 40 million pixels, and that is 8,000 by 5,001"),
    "far too many": (claiming(90_000, 90_000), "at most 110 million pixels"),
    "a thread": (claiming(1, 30_001), "at most 30,000 pixels, and that is 1 by 30,001"),
}


@pytest.mark.parametrize("send", [by_page, by_api])
@pytest.mark.parametrize("name", BAD)
def test_anything_else_is_refused_with_the_cause(lobby, send, name):
    sent, sentence = BAD[name]
    answer = send(lobby.person(GAMESMASTER), sent)
    assert (answer.status_code, Picture.objects.count()) == (422, 0)
    assert sentence in words(answer)


@pytest.mark.parametrize("send", [by_page, by_api])
def test_only_the_gamesmaster_adds_one_and_only_before_the_start(lobby, send):
    assert send(lobby.person("p1"), picture()).status_code == 403
    assert send(Stored.demo().person(GAMESMASTER), picture()).status_code == 403


def test_a_picture_stays_within_its_campaign(lobby):
    address = f"pictures/{by_api(lobby.person(GAMESMASTER), picture()).json()['picture']}"
    assert lobby.person("p1").get(f"/{address}").status_code == 200
    assert Stored.demo().person("p1").page(address).status_code == 404
    assert Client().get(f"/c/{lobby.id}/{address}").status_code == 401


def test_pictures_that_were_only_tried_do_not_pile_up(lobby):
    master = lobby.person(GAMESMASTER)
    name = by_api(master, picture()).json()["picture"]
    backdrop = {"picture": name, "x": 0, "y": 0, "width": 300, "height": 200}
    drawn = {"shape": "hex", "columns": 6, "rows": 4, "backdrop": backdrop}
    assert master.post("map", {"type": "set_map", "map": drawn}).status_code == 200
    for width in range(1, 30):
        by_api(master, picture(size=(width, 5)))
    assert Picture.objects.count() <= 12
    assert f'href="pictures/{name}"' in master.page("map").text
    assert master.page(f"pictures/{name}").status_code == 200
