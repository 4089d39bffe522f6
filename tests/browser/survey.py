"""Every page, with 20 awkward names: `python -m tests.browser.survey FOLDER` saves pictures and prints the faults."""

import sys
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.phone import DESK, PHONE, Phone
from tests.live_server import serving
from warroom.club.members import Join
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.lab.bot_club import BotClub
from warroom.rulesets import installed
from warroom.server.installation import open_installation

NAMES = ("Maximiliana Featherstonehaugh", "Владимир Длиннофамильный", "山田太郎", "عبد الرحمن بن خالد", "W" * 28, "Zoë")
FACTION = "The Most Serene Republic of the Deep Sea"
SHARED = "rules seat notices night screen chronicle story files players schedule journal values house-rules"
# A desk's screen at 400%, which is narrower than any at 200%.
ZOOMED = {"width": 320, "height": 400}


def crowded(ruleset):
    from tests.stored import Stored

    joins = [Move(GUEST, None, Join(f"{NAMES[n % 6][:27]} {n}", FACTION * (n % 2))) for n in range(20)]
    stored = Stored.after(
        ruleset,
        joins,
        settings=ruleset.lab.settings_to_outlast(2),
        name="The Very Long War of the Amber Succession, 第二部",
    )
    club = BotClub(ruleset, Random(1), cautious=True)
    while (campaign := stored.state()).status == "setup" or ruleset.lab.progress(campaign.game) < 2:
        stored.play(club.next_move(campaign))
    return stored


def pages_of(stored, with_shared):
    """Each with the seat that opens it."""
    yield from (
        ("p1", name) for name in ("", "standings", "log", *(page.name for page in stored.ruleset.interface.pages))
    )
    yield from ((GAMESMASTER, name) for name in ("desk", *(SHARED.split() if with_shared else ())))


def look(phone, name, folder):
    for theme, size in (("light", ZOOMED), ("dark", DESK), ("light", DESK), ("dark", PHONE), ("light", PHONE)):
        phone.page.emulate_media(color_scheme=theme)
        phone.page.set_viewport_size(size)
        if phone.overflows():
            print(f"{name} overflows at {size['width']} px")
        if size is not ZOOMED:
            phone.page.screenshot(path=folder / f"{name}-{theme}-{size['width']}.png")
        if (theme, size) in (("dark", DESK), ("light", PHONE)):
            for fault in phone.faults():
                print(name, theme, fault)


def main(folder):
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        open_installation(data := Path(scratch) / "data")
        from django.db import transaction

        with transaction.atomic():
            campaigns = [crowded(ruleset) for ruleset in installed().values()]
            tokens = {(each.id, seat): each.person(seat).token for each in campaigns for seat in ("p1", GAMESMASTER)}
        with serving(data) as server, sync_playwright() as playwright:
            phone = Phone(chromium.launch(playwright), reduced_motion="reduce")
            for stored in campaigns:
                for seat, page in pages_of(stored, with_shared=stored.ruleset.key == "galaxy"):
                    cookie = {"name": f"seat-{stored.id}", "value": tokens[stored.id, seat], "url": server.url}
                    phone.page.context.add_cookies([cookie])
                    phone.page.goto(f"{server.url}/c/{stored.id}/{page}")
                    look(phone, f"{stored.ruleset.key}-{page or 'now'}", folder)
            phone.page.goto(server.host_link)
            phone.go("Continue as host")
            for page in ("", "new", "campaigns", "import", "gallery"):
                phone.page.goto(f"{server.url}/{page}")
                look(phone, f"site-{page or 'front'}", folder)
            print(*phone.problems, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
