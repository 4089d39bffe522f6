"""Bots play through the HTML forms, while every role follows every link and tries every form that is ready to send."""

import re
from collections import Counter
from random import Random
from urllib.parse import urlsplit

import pytest

from tests.every_ruleset.form_inputs import inputs_for, page_for
from tests.every_ruleset.html_forms import Page, query_of, text_of
from tests.stored import Stored, words
from warroom.club.absence import AppointProxy, BeAway
from warroom.club.corrections import Rewind
from warroom.club.deputies import Deputise, InviteDeputy
from warroom.club.gamesmaster_actions import BreakSeal, End, Pause, Reseal, Resume
from warroom.club.members import Join, OpenJoining
from warroom.club.moves import Move, action_type
from warroom.engine.state import DEPUTY, GAMESMASTER, GUEST, SPECTATOR
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub, side_moves

pytestmark = pytest.mark.django_db
AWAY, PROXY, LATECOMER = "p3", "p4", "p5"
# These read the same in every phase, or are slow files, so each role opens them once in each status.
STEADY = re.compile(r"/(rules|house-rules|verify|export|keepsake|sheets/.*|seat|schedule|notices|values)$")
# Of links that differ only in which player, sector or entry they name.
MOST_ALIKE = 2
SMALL_WORDS = {"a", "an", "the", "it", "your", "them", "this", "to", "on", "of", "for", "i", "am", "is", "and"}
# What a button may say when its card or its form has named the action already.
FOR_ANY_FORM = {"Save", "Change it", "Change that", "Correct the details", "Put it in the amendment"}
OTHER_LABELS = {
    "keep_orders": "Put everything on Battle",
    "move": ("Change your orders", "Replace your sealed orders", "Seal orders"),
    "override": "Add it",
    "report": "Send to ",
    "retreat": "Choose on the map",
    "spill": "Choose who leaves",
    "team_up": "Pick an ally",
}


class Evening:
    """One campaign, played through its pages. `faults` gathers all that is wrong with them."""

    def __init__(self, ruleset, seed):
        self.ruleset, self.stored = ruleset, Stored.after(ruleset, [], seed, ruleset.lab.settings_to_outlast(3))
        self.random, self.club = Random(seed), BotClub(ruleset, Random(seed), cautious=True)
        self.people, self.faults, self.opened, self.tried = {}, set(), Counter(), set()
        self.phases, self.kinds, self.labels = set(), set(), set()

    @property
    def situation(self):
        """Changes with each new phase, and each new kind of task."""
        return len(self.phases), len(self.kinds)

    def person(self, seat):
        if seat not in self.people:
            self.people[seat] = self.stored.person(seat)
        return self.people[seat]

    def join(self, name, seat=GUEST):
        self.stored.play(Move(seat, None, Join(name)))

    def send(self, move):
        """Opens the action's form, fills it in and presses its button."""
        campaign = self.stored.state()
        person = self.person(GAMESMASTER if move.seat == campaign.gamesmaster_plays else move.seat)
        home = person.home
        if move.seat == AWAY and AWAY in campaign.people.away:
            person, home = self.person(PROXY), f"{home}for/{AWAY}/"
        tag, address = move.action.tag(), home + page_for(campaign, move)
        response = person.browser.get(address)
        assert response.status_code == 200, (address, words(response))
        form = next(each for each in Page(address, response).forms if each.as_it_stands().get("_type") == tag)
        values = form.filled_with(inputs_for(self.ruleset, campaign, move.action))
        answer = person.browser.post(form.address, values)
        assert answer.status_code == (200 if move.action.makes_link else 303), (move, values, words(answer)[-400:])

    def command(self, action, seat=GAMESMASTER):
        self.send(Move(seat, None, action))

    def tour(self, role, seat, folder="", depth=4):
        person, campaign = self.person(seat), self.stored.state()
        home = person.home + folder
        queue, seen = [(home, 0)], {home}
        for address, distance in queue:
            response = person.browser.get(address, follow=True)
            if response.status_code != 200:
                self.faults.add(f"{role}, {campaign.game.phase}: {address} gives {response.status_code}")
            if "html" not in response["Content-Type"] or "Content-Disposition" in response:
                continue
            page = Page(response.redirect_chain[-1][0] if response.redirect_chain else address, response)
            self.check_page(role, person, page)
            links = page.links + [(home + each, None) for each in self.tapped_on_the_map(page, campaign)]
            for link, _ in self.random.sample(links, len(links)) if distance < depth else ():
                if link not in seen and link.startswith(home) and self.is_new(role, link, home, campaign, depth):
                    seen.add(link)
                    queue.append((link, distance + 1))

    def tapped_on_the_map(self, page, campaign):
        """A script opens a sector's page, so no link leads there."""
        for panel in page.root.xpath("//*[@data-opens]"):
            terrain = view_for(self.ruleset, campaign, SPECTATOR).game.ground.terrain
            places = self.random.sample(sorted(terrain), min(MOST_ALIKE, len(terrain)))
            yield from (panel.get("data-opens") + place for place in places)

    def is_new(self, role, link, home, campaign, depth):
        path, query = urlsplit(link).path, query_of(link)
        folder = re.sub(r"\d+", "", path.removeprefix(home))
        # Another's seat has all these pages again, and its own tour.
        if folder.startswith(("for/", "instead/", "before/")) and not folder.endswith("/"):
            return False
        shape = (folder, query.get("type"), query.get("what"), query.get("task", "").partition("-")[0], *sorted(query))
        when = campaign.status if STEADY.search(path) else (self.situation, depth)
        self.opened[role, shape, when] += 1
        return self.opened[role, shape, when] <= (MOST_ALIKE if query.keys() & {"at", "player"} else 1)

    def check_page(self, role, person, page):
        for link, element in page.links:
            if "button" in element.classes and urlsplit(link).path.endswith("/do"):
                self.labels.add((query_of(link)["type"], text_of(element)))
        for form in page.forms:
            for button in form.buttons if urlsplit(form.address).path.endswith("/do") else ():
                values = form.as_it_stands(button)
                if button.get("name") in (None, "_type"):
                    self.labels.add((values["_type"], text_of(button)))
                key = (role, self.situation, values["_type"], values.get("_task"), text_of(button))
                if not form.needs_filling and key not in self.tried:
                    self.tried.add(key)
                    self.try_out(role, person, form, values)

    def try_out(self, role, person, form, values):
        answer = person.browser.post(f"{form.address}&preview", values, headers={"HX-Request": "true"})
        if answer.status_code != 200 or "not-yet" in answer.text:
            self.faults.add(f"{role}: {values['_type']} is refused as it stands: {words(answer)}")

    def look_around(self, tour_everyone):
        """Everyone, in each new phase. For a new kind of task, its owners and the gamesmaster."""
        campaign = self.stored.state()
        tasks = [task for task in self.ruleset.open_tasks(campaign) if (task.kind, task.waits) not in self.kinds]
        self.kinds |= {(task.kind, task.waits) for task in tasks}
        if (campaign.status, campaign.game.phase) not in self.phases:
            self.phases.add((campaign.status, campaign.game.phase))
            tour_everyone(self, campaign)
        for owner in {owner for task in tasks for owner in (task.owners[0], GAMESMASTER)}:
            seat = GAMESMASTER if owner == campaign.gamesmaster_plays else owner
            self.tour(f"owner {seat}", seat, depth=1)

    def scan_battle_sheets(self):
        """As the gamesmaster, for each open battle. A QR code is no link, so no tour follows it."""
        campaign, master = self.stored.state(), self.person(GAMESMASTER)
        fixtures = self.ruleset.fixtures(view_for(self.ruleset, campaign, GAMESMASTER, sees_all=True))
        sides = {fixture.subject: fixture.players for fixture in fixtures}
        sides |= {subject: filing.players for subject, filing in campaign.game.filings.items()}
        for subject, players in sides.items():
            address = master.page(f"report?of={subject}")["Location"]
            if campaign.gamesmaster_plays in players and query_of(address).get("type") == "settle":
                self.faults.add("A battle sheet's code lets the gamesmaster settle their own battle")

    def play(self, tour_everyone, until):
        while (campaign := self.stored.state()).status != "ended" and not until(campaign):
            move = self.club.next_move(campaign)
            if move.seat == GAMESMASTER:
                # Their buttons may read otherwise by now than when the task opened.
                self.tour("gamesmaster about to decide", GAMESMASTER, depth=1)
            self.send(move)
            if move.action.tag() == "report":
                self.scan_battle_sheets()
            self.look_around(tour_everyone)

    def play_to_the_end(self, tour_everyone):
        self.look_around(tour_everyone)
        self.play(tour_everyone, until=lambda campaign: campaign.status == "running")
        self.command(OpenJoining())
        self.join("Zed")
        if not self.stored.state().gamesmaster_plays:
            # From here on, every task's id has a suffix.
            self.stored.play(Move(GAMESMASTER, None, Rewind(self.stored.row.version - 1, "A slip")))
        self.play(tour_everyone, until=lambda campaign: self.ruleset.lab.progress(campaign.game) >= 2)
        for action in (Pause(), Resume(), End()):
            self.command(action)
            self.look_around(tour_everyone)


def a_club_whose_gamesmaster_plays(evening, campaign):
    evening.tour("blind gamesmaster", GAMESMASTER)
    evening.tour("player who is deputy", "p2")
    if campaign.status != "ended":
        evening.tour("proxy", PROXY, f"for/{AWAY}/")
        evening.command(BreakSeal())
        evening.tour("playing gamesmaster who sees all", GAMESMASTER, depth=2)
        evening.command(Reseal())


def a_club_whose_gamesmaster_does_not(evening, campaign):
    evening.tour("gamesmaster", GAMESMASTER)
    # A deputy's deeper pages are the gamesmaster's.
    evening.tour("deputy", DEPUTY, depth=2)
    evening.tour("player", "p1")
    evening.tour("spectator", SPECTATOR)
    if LATECOMER in campaign.players:
        evening.tour("latecomer", LATECOMER)


def stems(text):
    return {word[:4] for word in re.findall("[a-z]+", text.lower()) if word not in SMALL_WORDS}


def is_label_of(action, label):
    """It has a word of the action's own name, or is known to mean it."""
    if label == action.label or stems(label) & stems(f"{action.label} {action.tag()}"):
        return True
    return label in FOR_ANY_FORM or label.startswith(OTHER_LABELS.get(action.tag(), ()))


@pytest.mark.parametrize("gamesmaster_plays", [True, False])
def test_every_role_can_use_every_page_in_every_phase(ruleset, gamesmaster_plays):
    evening = Evening(ruleset, f"forms {gamesmaster_plays}")
    evening.join("Ana", GAMESMASTER if gamesmaster_plays else GUEST)
    for name in ("Ben", "Cyd", "Dev"):
        evening.join(name)
    if gamesmaster_plays:
        evening.command(Deputise("p2"))
        evening.command(AppointProxy(proxy=PROXY), AWAY)
        evening.command(BeAway(), AWAY)
    else:
        evening.command(InviteDeputy("Eli"))
        for move in side_moves((2, 2)):
            evening.stored.play(move)
    evening.play_to_the_end(a_club_whose_gamesmaster_plays if gamesmaster_plays else a_club_whose_gamesmaster_does_not)
    for tag, label in evening.labels:
        if not is_label_of(action_type(ruleset, tag), label):
            evening.faults.add(f"A button that sends {tag} says “{label}”")
    assert not evening.faults, "\n".join(sorted(evening.faults))
    assert {status for status, _ in evening.phases} == {"setup", "running", "paused", "ended"}
