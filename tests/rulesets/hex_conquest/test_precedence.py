"""HX-7: the same orders, sent in any order in time, give the position that strict initiative order gives."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.rulesets.hex_conquest.table import HOMES, Table, land
from warroom.engine.refusal import Refusal
from warroom.kit.open_phases import Done
from warroom.rulesets.hex_conquest.rules import precedence
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp, NoHelp
from warroom.rulesets.hex_conquest.rules.land import Gate

RAILS = (tuple(f"04{row:02}" for row in range(1, 8)), ("0203", "0303", "0403", "0503", "0603", "0703"))
GATES = (Gate("0205"), Gate("0602"), Gate("0806"))


# Each is in the order of the initiative.
LINE_UPS = (("Ana Ben", "Cleo Dev"), ("Ana Ben Cleo", "Dev"), ("Ana", "Ben Cleo Dev"), ("Ana Ben", "Cleo", "Dev"))


def scenario(seed, has_sides=False, battles_each="any"):
    """A crowded position, in which friends tend to stand together, and each player's orders, legal or not."""
    random = Random(seed)
    shape, has_ways = random.choice(("hex", "square")), random.random() < 0.4
    drawn = land(shape, **{"rails": RAILS, "gates": GATES} if has_ways else {})
    rules = {"squares_join": random.choice(("edges", "corners")), "transports": random.choice(("on", *["off"] * 4))}
    rules["battles_each"] = battles_each
    sides = random.choice(LINE_UPS) if has_sides else ()
    sectors = [(column, row) for column in range(2, 9) for row in range(1, 7)]
    centres = dict(zip(HOMES, random.sample(sectors, 4), strict=True))
    stacks, orders, numbers = {name: [] for name in HOMES}, {name: [] for name in HOMES}, Counter()

    def station(name, column, row, most_hundreds):
        ids = [str(numbers[name] + n) for n in range(1, random.randint(2, 4))]
        numbers[name] += len(ids)
        units = " ".join(f"{name}{n}:{random.randint(1, most_hundreds)}00" for n in ids)
        stacks[name].append(f"{column:02}{row:02} {units}")
        for _ in range(random.randint(0, 3)):
            far = random.choice((1, 1, 1, 3))
            to = f"{column + random.randint(-far, far):02}{row + random.randint(-far, far):02}"
            to = random.choice((to, to, random.choice((*RAILS[0], *RAILS[1], "0205", "0602")))) if has_ways else to
            orders[name].append(Move(tuple(random.sample(ids, random.randint(1, len(ids)))), to))

    for column, row in random.sample(sectors, random.randint(12, 34)):
        name = min(HOMES, key=lambda n: abs(centres[n][0] - column) + abs(centres[n][1] - row) + 3 * random.random())
        allies = [ally for side in sides if name in side for ally in side.split() if ally != name]
        if allies and random.random() < 0.25:
            station(name, column, row, 2)
            station(random.choice(allies), column, row, 1)
        else:
            station(name, column, row, 3)
    for moves in orders.values():
        random.shuffle(moves)
        moves.append(Done())
    return Table(drawn, rules=rules, sides=sides, **{name: ",".join(each) for name, each in stacks.items()}), orders


def open_calls(table):
    return sorted((each for each in table.world.battles.values() if each.call == "open"), key=lambda each: each.rank)


def answer(table, battle):
    """The defender has an order of preference, and calls the first units that the rules let them."""
    view, called = table.view(battle.caller), ()
    task = next(task.id for task in view.tasks if (task.kind, task.subject) == ("call", battle.id))
    for unit in sorted(CallHelp.choices(view, battle.id)["units"].labels, key=lambda id: Random(id).random()):
        with suppress(Refusal):
            CallHelp((*called, unit)).check(view, battle.id)
            called += (unit,)
    table.do(battle.caller, CallHelp(called) if called else NoHelp(), task)


def send(table, name, action):
    with suppress(Refusal):
        table.do(name, action, f"aggression-1-{table.seat(name)}")


def position(table):
    battles = sorted(table.world.battles.values(), key=lambda battle: battle.rank)
    return (
        table.world.stacks,
        [(each.sector, each.assaults, each.players, each.called) for each in battles],
        table.game.phase,
    )


def in_strict_order(seed, *options):
    table, orders = scenario(seed, *options)
    for team in table.game.sides.teams_among(table.world.initiative):
        for name in (table.campaign.players[player].name for player in team):
            for action in orders[name]:
                send(table, name, action)
                assert not table.game.queued
        while calls := open_calls(table):
            answer(table, calls[0])
        assert all(battle.call == "over" for battle in table.world.battles.values())
    return position(table)


def in_any_order(seed, met, *options):
    (table, orders), random = scenario(seed, *options), Random(f"timing {seed}")
    eagerness = {name: random.choice((1, 3, 30)) for name in orders}
    while choices := [*(name for name in orders if orders[name]), *open_calls(table)]:
        (chosen,) = random.choices(choices, [eagerness[each] if isinstance(each, str) else 3 for each in choices])
        is_early = bool(orders["Ana"]) and chosen != "Ana"
        if isinstance(chosen, str):
            before = dict(table.world.stacks)
            send(table, chosen, orders[chosen].pop(0))
            met["made early"] += is_early and table.world.stacks != before
            met["queued"] += bool(table.game.queued)
        else:
            answer(table, chosen)
            met["called"] += bool(chosen.called)
    met["allies attacked"] += any(battle.allied_assaults for battle in table.world.battles.values())
    met["allies defended"] += any(battle.allied_defenders for battle in table.world.battles.values())
    return position(table)


@pytest.mark.rule("HX-7")
def test_any_timing_gives_the_position_of_strict_order():
    met = Counter()
    for seed in range(300):
        assert in_any_order(seed, met) == in_strict_order(seed), seed
    assert min(met[kind] for kind in ("made early", "queued", "called")) > 100, met


@pytest.mark.rule("HX-7", "HX-29", "HX-31", "CO-7")
@pytest.mark.parametrize(
    ("has_sides", "battles_each", "games"), [(True, "any", 30), (True, "one", 50), (False, "one", 20)]
)
def test_so_it_does_with_sides_and_with_one_battle_each(has_sides, battles_each, games):
    met = Counter()
    for seed in range(games):
        options = (has_sides, battles_each)
        assert in_any_order(seed, met, *options) == in_strict_order(seed, *options), seed
    kinds = ["made early", "queued", "called"]
    if has_sides:
        kinds += ["allies attacked", "allies defended"]
    assert all(met[kind] for kind in kinds), met


@pytest.mark.parametrize(
    ("part", "planted"),
    [
        ("_exposed", lambda position, sectors, moving_foes: sectors),
        ("by_air", lambda position, *origins: set()),
        ("overland", lambda position, *origins: {to for at in origins for to in position.ground.grid.neighbours[at]}),
    ],
    ids=["help forgotten", "transports forgotten", "rail and gates forgotten"],
)
def test_that_would_notice_a_move_let_through_too_soon(part, planted, monkeypatch):
    monkeypatch.setattr(precedence, part, planted)
    assert any(in_any_order(seed, Counter()) != in_strict_order(seed) for seed in range(300))
