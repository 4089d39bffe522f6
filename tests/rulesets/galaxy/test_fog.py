"""Two campaigns that differ only under the fog give a viewer the same of everything.

Three ways to make such twins: play two different secret histories, scramble the secrets of a bot campaign, and
compare a bystander's view before and after each secret action.
"""

import dataclasses
from copy import deepcopy
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from tests.rulesets.galaxy.table import Table
from tests.stored import Stored, everything_shown
from warroom.club.gamesmaster_actions import End, MoveOn
from warroom.club.moves import Move as Sent
from warroom.club.moves import new_campaign, perform
from warroom.engine import saves
from warroom.engine.context import Context
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.view_builder import view_for
from warroom.kit.board import paths_from
from warroom.kit.confirmation import Confirm
from warroom.kit.readiness import Ready
from warroom.lab.bot_club import BotClub, join_moves, side_moves
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules import secret_tasks, view
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.diplomacy import GiveLeave, NameProxy, Share
from warroom.rulesets.galaxy.rules.empire import LEDGER
from warroom.rulesets.galaxy.rules.invasion import Defend, PressOn, Withdraw
from warroom.rulesets.galaxy.rules.orders import LaunchProbe, Move
from warroom.rulesets.galaxy.rules.purchases import Purchase
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Basket, Conflict, Fleet, Orders, Planet
from warroom.storage import seat_session

pytestmark = pytest.mark.django_db
PRYING = (
    *(f"{page}?player={who}" for page in ("map", "locations", "empire") for who in ("p2", "p3", "master")),
    *("map", "locations", "news", "desk", "/records/diary/all", "/records/scores/all", "/records/ledger/p2"),
)


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)


def shown(stored, seat, campaigns):
    """With previews of every path that the viewer could order, and of whatever anybody is asked in either twin."""
    game = campaigns[0].game
    me = campaigns[0].player_of(seat)
    paths = paths_from(game.chart.neighbours, game.fleets[me].location, 3).values() if game.phase == "movement" else ()
    tries = [Sent("", f"move-{game.turn}-{me}", Move(path, invade=True)) for path in paths]
    tries += [Sent("", task.id, task.default or Confirm()) for each in campaigns for task in RULESET.open_tasks(each)]
    tries += [Sent("", None, MoveOn()), Sent("", None, End())]
    return everything_shown(stored, seat, list(dict.fromkeys(tries)), PRYING)


def differences(twins, seat, logs=((), ())):
    campaigns = list(twins)
    first, second = (
        shown(Stored.of(RULESET, twin, *log), seat, campaigns) for twin, log in zip(twins, logs, strict=True)
    )
    return [name for name in first | second if first.get(name) != second.get(name)]


def secret_history(is_first):
    """Ana, who is gamesmaster too, stays near home. Far off, the others do different things in each twin."""
    table = Table("Ana Ben Cleo Dev", blind="Ana")
    owner, invader = ("Ben", "Cleo") if is_first else ("Cleo", "Dev")
    table.planet(5, owner, 5 if is_first else 2, kind="forge" if is_first else "feral")
    table.planet(3, "Ben" if is_first else "", 1, *(("garrison", "defences") if is_first else ()))
    table.put("Dev", "12 10 9" if is_first else "12 10")
    table.move(Ana="2!", Ben="7" if is_first else None)
    yield table
    table.buy(Ben=Purchase(garrison=("8",)) if is_first else Purchase(probes=2))
    table.do("Ben", Share("p3", ("8",)) if is_first else LaunchProbe(("7", "6")))
    table.do("Dev", GiveLeave(("p2",)) if is_first else NameProxy("p2"))
    yield table
    table.put(invader, "11 4")
    table.move(**{invader: "5!"})
    yield table
    table.do(invader, PressOn())
    table.do(owner, Defend("5"))
    if is_first:
        table.do(owner, Ready())
        table.do(owner, Report("draw"))
    yield table
    if not is_first:
        table.do(owner, Report(table.seat(invader)))
    table.do(invader, Confirm())
    yield table


def leaks_in_secret_histories(seat=GAMESMASTER):
    for tables in zip(secret_history(is_first=True), secret_history(is_first=False), strict=True):
        logs = [(table.logged, table.records) for table in tables]
        yield from differences([table.campaign for table in tables], seat, logs)


@pytest.mark.rule("GX-2", "GX-23")
def test_other_planets_fleets_purchases_and_battles_leave_no_trace():
    assert list(leaks_in_secret_histories()) == []


def history_of_a_side(is_first, **house_rules):
    """Ana, who is gamesmaster too, and Dev stay near home. Ben and Cleo do different things in each twin."""
    table = Table("Ana Ben Cleo Dev", blind="Ana", sides="Ana Dev v Ben Cleo", **house_rules)
    table.planet(6, "", 2, kind="forge" if is_first else "feral")
    table.planet(7, "Ben", 1, *(("garrison", "defences") if is_first else ()))
    table.do("Ben", Move(("7",) if is_first else ("7", "6")))
    yield table
    table.do("Cleo", Move(("10",) if is_first else ()))
    table.do("Ana", Move(("2",), invade=True))
    table.do("Dev", Move(()))
    yield table
    table.do("Ben", Purchase(garrison=("8",)) if is_first else Purchase(probes=1))
    table.do("Cleo", Purchase(scanner=("11",)) if is_first else Purchase(probes=1))
    yield table


@pytest.mark.rule("CO-7", "GX-33", "GX-36")
@pytest.mark.parametrize(("seat", "public_map"), [(GAMESMASTER, "nothing"), ("p4", "planets")])
def test_one_side_finds_no_trace_of_the_other(seat, public_map):
    twins = (history_of_a_side(is_first, public_map=public_map) for is_first in (True, False))
    for tables in zip(*twins, strict=True):
        logs = [(table.logged, table.records) for table in tables]
        assert differences([table.campaign for table in tables], seat, logs) == []
        first, second = (table.view("Cleo").fingerprint() for table in tables)
        assert first != second


def _fingerprints(tables, *names):
    return [{table.view(name).fingerprint() for table in tables} for name in names]


@pytest.mark.rule("GX-11", "GX-33")
@pytest.mark.parametrize("skirmishes", ["off", "on"])
def test_no_ally_learns_an_invaders_answer_while_another_has_yet_to_give_theirs(skirmishes):
    """Ben may attack Ana, whose ally Dev may attack Cleo. In one twin Ben has pressed on, and in one withdrawn."""
    tables = [Table("Ana Ben Cleo Dev", sides="Ana Dev v Ben Cleo", skirmishes=skirmishes) for _ in range(3)]
    for table, answer in zip(tables, (PressOn(), Withdraw(), None), strict=True):
        table.planet(3, "Ana")
        table.planet(10, "Cleo")
        table.put("Ben", "8 4")
        table.move(Ben="3!", Dev="10!")
        if answer:
            table.do("Ben", answer)
    assert [len(views) for views in _fingerprints(tables, "Ana", "Dev", "Cleo")] == [1, 1, 3]
    for table in tables:
        table.do("Dev", Withdraw())
    assert [len(views) for views in _fingerprints(tables, "Ana", "Dev")] == [3, 3]


@pytest.mark.rule("GX-33")
@pytest.mark.parametrize("skirmishes", ["off", "on"])
def test_an_allys_game_does_not_betray_an_invaders_answer(skirmishes):
    """Ben may attack Ana, who has yet to answer. If he withdraws he is free to play Dev, her ally."""
    tables = [Table("Ana Ben Dev", blind="Ana", sides="Ana Dev v Ben", skirmishes=skirmishes) for _ in range(2)]
    for table, answer in zip(tables, (PressOn(), Withdraw()), strict=True):
        table.planet(3, "Ana")
        table.planet(10, resists_on=1)
        table.put("Ben", "8 4")
        table.move(Ana="2!", Ben="3!", Dev="10!")
        table.do("Dev", PressOn())
        table.do("Ben", answer)
        assert "volunteer" not in [task.kind for task in table.view("Ben").tasks]
    assert [len(views) for views in _fingerprints(tables, "Ana", "Dev")] == [1, 1]
    for table in tables:
        table.do("Ana", Withdraw())
    assert [len(views) for views in _fingerprints(tables, "Ana", "Dev")] == [2, 2]


@pytest.mark.rule("GX-32")
def test_a_skirmish_tells_nothing_of_what_the_opponent_has_at_stake():
    tables = [Table("Ana Ben", skirmishes="on") for _ in range(2)]
    for table, order in zip(tables, ("2!", "2"), strict=True):
        table.planet(2, resists_on=1)
        table.move(Ana=order)
        table.do("Ana", Report(table.seat("Ana")))
    assert [len(views) for views in _fingerprints(tables, "Ben", GUEST, "Ana")] == [1, 1, 2]


def _every_planet(patch):
    patch.setattr(view, "_visible_planets", lambda game, viewer: dict(game.planets))


def _every_account(patch):
    patch.setattr(view, "LEDGER", dataclasses.replace(LEDGER, is_secret=False))


def _every_fleet(patch):
    _every_account(patch)
    patch.setattr(view, "visible", lambda sealed, viewer: dict(sealed))


def _open_waiting_list(patch):
    patch.setattr(secret_tasks, "replace", lambda task, secret, clock: replace(task, clock=clock))


def _public_log(patch):
    emit = Context.emit
    patch.setattr(Context, "emit", lambda context, *fact, to=(): emit(context, *fact))


def _public_diary(patch):
    record = Context.record
    patch.setattr(Context, "record", lambda context, *kept, is_secret=False: record(context, *kept))


@pytest.mark.parametrize(
    ("plant", "where"),
    [
        (_every_planet, ""),
        (_every_account, ""),
        (_every_fleet, "map?player=p2"),
        (_open_waiting_list, "desk"),
        (_public_log, "/log"),
        (_public_diary, "/records/diary/all"),
    ],
)
def test_a_planted_leak_is_found(plant, where, monkeypatch):
    plant(monkeypatch)
    # Views are kept by the bytes of their state, which other tests share.
    monkeypatch.setattr(seat_session, "_view", seat_session._view.__wrapped__)
    assert where in leaks_in_secret_histories()


@cache
def bot_play(seed, sides=()):
    """Each move of a campaign whose gamesmaster plays, with the saves before and after it."""
    club, campaign = BotClub(RULESET, Random(seed)), new_campaign(RULESET, "Test", HouseRules(last_turn=9), seed)
    first, *others = join_moves(6)
    arrivals, steps = iter([replace(first, seat=GAMESMASTER), *others, *side_moves(sides)]), []
    while campaign.status != "ended":
        move = next(arrivals, None) or club.next_move(campaign)
        move = replace(move, seat=GAMESMASTER) if move.seat == campaign.gamesmaster_plays else move
        before = saves.dump(RULESET, campaign)
        perform(RULESET, campaign, move, Dice(seed))
        steps.append((before, move, saves.dump(RULESET, campaign)))
    return steps


def parties(game, conflict):
    """Whoever owns the planet, has a fleet at it, or plays there, and their proxies."""
    battle = game.battles.get(conflict.id)
    seats = {conflict.owner, conflict.opponent, *(battle.parties if battle else ())}
    seats |= {player for player, fleet in game.fleets.items() if fleet.location == conflict.location}
    seats |= {game.fleets[seat].proxy for seat in seats if seat in game.fleets}
    filing = game.filings.get(conflict.id)
    is_referred = battle and (battle.is_shown_to_gamesmaster or (filing and filing.disputer))
    return seats | (
        {GAMESMASTER, "p1"} if is_referred or conflict.is_referred or GAMESMASTER in seats or "p1" in seats else set()
    )


def scrambled(campaign, seat, random):
    """The same campaign as far as that seat may know, and different in all else."""
    twin, me = deepcopy(campaign), campaign.player_of(seat)
    game, places = twin.game, [place.id for place in campaign.game.chart.places]
    mine = {key: conflict for key, conflict in game.conflicts.items() if seat in parties(game, conflict)}
    known = {me, *(party for conflict in mine.values() for party in parties(game, conflict))}
    strangers = [player for player in game.fleets if player not in known]
    others = [player for player in game.fleets if player != me]
    kept = {at for at, planet in game.planets.items() if me and planet.owner == me} | {
        c.location for c in mine.values()
    }
    for location in random.sample(places, len(places)):
        if location not in kept:
            game.planets.pop(location, None)
            installed = ("garrison", "defences", "scanner")[: random.randrange(4)]
            game.planets[location] = Planet("hive", random.randrange(7), 2, 3, random.choice(["", *others]), installed)
    for player in strangers:
        old = game.fleets[player]
        game.fleets[player] = Fleet(
            random.sample([at for at in places if at not in kept], 3), old.status, probes_in_store=2
        )
        game.fleets[player].leave_for = tuple(each for each in old.leave_for if each == me)
        game.fleets[player].proxy = old.proxy if old.proxy == me else ""
    game.sealed_orders |= {player: Orders(invade=True) for player in others if player in game.sealed_orders}
    game.sealed_baskets |= {player: Basket(probes=7) for player in others if player in game.sealed_baskets}
    game.starts = game.starts[::-1]
    if seat != GAMESMASTER:
        game.rumours, game.requests = [], {n: each for n, each in game.requests.items() if each.sender == me}
    if game.phase == "conflicts" and len(strangers) > 1:
        # That natives want a player is told to the free by rule, and an invader is told if a planet is undefended.
        game.conflicts = {
            key: each
            for key, each in game.conflicts.items()
            if key in mine or each.stage == "stand_in" or known & parties(campaign.game, each) - {""}
        }
        game.battles = {key: battle for key, battle in game.battles.items() if key in game.conflicts}
        game.filings = {key: filing for key, filing in game.filings.items() if key in game.conflicts}
        location = game.fleets[strangers[0]].location
        game.conflicts["0-0"] = Conflict("0-0", location, strangers[1], "pressing", {strangers[0]: True})
    return twin


def running_positions(seeds, every):
    saved = [after for seed in seeds for _, _, after in bot_play(seed)[::every]]
    return [campaign for save in saved if (campaign := saves.load(RULESET, save)).status == "running"]


@pytest.mark.rule("GX-2")
def test_scrambling_the_secrets_changes_no_view():
    random, compared = Random(1), 0
    for campaign in running_positions("abc", every=3):
        for seat in (GAMESMASTER, GUEST, "p2", "p5"):
            twin = scrambled(campaign, seat, random)
            assert view_for(RULESET, twin, seat).fingerprint() == view_for(RULESET, campaign, seat).fingerprint()
            compared += 1
    assert compared > 500


@pytest.mark.parametrize("phase", ["conflicts", "purchases", "movement"])
def test_scrambling_the_secrets_changes_no_page_or_answer(phase):
    positions = [each for each in running_positions("a", every=5) if each.game.phase == phase and each.game.turn > 4]
    for campaign, seat in zip(positions[::2], (GAMESMASTER, "p2"), strict=False):
        twins = campaign, scrambled(campaign, seat, Random(1))
        for twin in twins:
            twin.log_lengths = {}
        assert differences(twins, seat) == []
    assert len(positions) > 2


@pytest.mark.rule("CO-7", "GX-23")
def test_a_third_side_sees_nothing_of_any_step_in_a_conflict():
    compared = 0
    for before, move, after in bot_play("a", sides=(2, 2, 2)):
        earlier, later = saves.load(RULESET, before), saves.load(RULESET, after)
        if not earlier.game.phase == later.game.phase == "conflicts" or later.status == "ended":
            continue
        task = next(task for task in RULESET.open_tasks(earlier) if task.id == move.task)
        if task.subject not in earlier.game.conflicts:
            continue
        # Another side's attack is left undefended, or not, by what its planet's side does here.
        sides = later.game.sides
        there = [(game, game.conflicts[task.subject]) for game in (earlier.game, later.game)]
        involved = {ally for game, each in there for party in parties(game, each) for ally in sides.team(party)}
        threats = [each for each in later.game.conflicts.values() if each.owner and each.owner in involved]
        # An ally's attack may have waited for this answer, and its planet's side then hears of it.
        attacks = [each for each in later.game.conflicts.values() if set(each.invaders) & set(sides.team(move.seat))]
        involved |= {ally for each in threats for invader in each.invaders for ally in sides.team(invader)}
        involved |= {ally for each in attacks for ally in sides.team(each.owner)}
        for seat in {GUEST, *earlier.players} - involved - {"p1"}:
            views = [view_for(RULESET, campaign, seat) for campaign in (earlier, later)]
            views = [replace(each, tasks=tuple(t for t in each.tasks if t.kind != "volunteer")) for each in views]
            assert views[0].fingerprint() == views[1].fingerprint(), (move, seat)
            compared += seat != GUEST
    assert compared > 30


@pytest.mark.rule("GX-23")
def test_a_bystander_sees_nothing_of_any_step_in_a_conflict():
    compared = 0
    for before, move, after in (step for seed in "abcdef" for step in bot_play(seed)):
        earlier, later = saves.load(RULESET, before), saves.load(RULESET, after)
        if not earlier.game.phase == later.game.phase == "conflicts" or later.status == "ended":
            continue
        task = next(task for task in RULESET.open_tasks(earlier) if task.id == move.task)
        if not (task.subject in earlier.game.conflicts or task.kind == "defend"):
            continue
        # An invader learns whether a planet is defended, which can follow from what its owner does elsewhere.
        there = [each for each in later.game.conflicts.values() if task.subject in (each.id, each.owner)]
        involved = {party for each in there for party in parties(later.game, each) | parties(earlier.game, each)}
        threats = [each for each in later.game.conflicts.values() if each.owner and each.owner in involved]
        involved |= {party for each in threats for party in parties(later.game, each)}
        for seat in {GAMESMASTER, GUEST, *earlier.players} - involved - {"p1"}:
            views = [view_for(RULESET, campaign, seat) for campaign in (earlier, later)]
            # The free are asked to play natives, by GX-8.
            views = [replace(each, tasks=tuple(t for t in each.tasks if t.kind != "volunteer")) for each in views]
            assert views[0].fingerprint() == views[1].fingerprint(), (move, seat)
            compared += 1
    assert compared > 1000
