"""What is timed in Sector War."""

from itertools import count, cycle

from bench.visitors import ACTION, MAP, PAGE, Seat
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER
from warroom.rulesets.sector_war.rules.fleets import points_of
from warroom.rulesets.sector_war.rules.forces import fielded_fleets
from warroom.rulesets.sector_war.rules.funds import credits_of
from warroom.rulesets.sector_war.rules.movement import Orders, possible_paths
from warroom.rulesets.sector_war.rules.purchases import Buy, Return
from warroom.rulesets.sector_war.rules.state import Course


def _is_ready_to_report(game):
    return any(
        len(battle.forces) == len(battle.players) and id not in game.filings
        for id, battle in game.world.battles.items()
    )


def _armada_points(world, player):
    return sum(points_of(world, fleet.everything()) for fleet in world.armadas[player].fleets)


def cases(client, new_clone):
    """Gives the cases, the campaign that they change, and the address of the heaviest page for seat p2."""
    moving = new_clone()
    fighting = new_clone()
    buying = new_clone()
    changing = new_clone()
    fighting.play_until(_is_ready_to_report)
    while buying.state().game.phase != "purchase":
        buying.play(Move(GAMESMASTER, None, MoveOn()))
    battle = next(task for task in fighting.tasks() if task.offers_type("report") and task.kind == "battle")
    fighter = Seat(client, fighting, battle.owners[0])
    subject = battle.subject
    fought = fighting.state().game.battle(subject)
    report = {
        f"damage.{fleet.ships[0].id}": "1"
        for fleet in fielded_fleets(fighting.state().game, fought)[battle.owners[0]]
        if fleet.ships
    }
    report |= {"second": fought.parties[0][0]}

    # The largest armada is the one timed.
    game = moving.state().game
    seat = max(game.world.alive, key=lambda player: _armada_points(game.world, player))
    player = Seat(client, moving, seat)
    changer = Seat(client, changing, seat)
    orders = f"orders-{game.turn}-{seat}"
    fleet = game.world.armadas[seat].fleets[0]
    path = possible_paths(game.world.chart, fleet)[0]
    inputs = {fleet.id: " ".join(path)}
    sealed = Orders((Course(fleet.id, path),))

    world = buying.state().game.world
    with_fleets = [player for player in world.alive if world.armadas[player].fleets]
    buyer = max(with_fleets, key=lambda player: credits_of(buying.state().game, player))
    shopper = Seat(client, buying, buyer)
    purchases = f"purchase-{game.turn}-{buyer}"
    armada = world.armadas[buyer]
    ship = min((ship for fleet in armada.fleets for ship in fleet.ships), key=lambda ship: len(ship.upgrades))
    fitted = {each.card for each in ship.upgrades}
    card = min(
        (id for id, card in world.cards.items() if card.kind == "upgrade" and id not in fitted),
        key=lambda id: world.cards[id].points,
    )
    serials = count(armada.made + 1)

    def buy():
        answer = shopper.post(purchases, Buy(card, ship.id))
        shopper.post(purchases, Return((f"{buyer}u{next(serials)}",)))
        return answer

    changes = cycle((sealed, Orders(())))

    def after_a_change(address):
        return changer.page_after(lambda: changer.post(orders, next(changes)), address)

    timed = {
        "Now, in the movement phase": (PAGE, player.page()),
        "Now, with a battle": (PAGE, fighter.page()),
        "Now, first look after a change": (PAGE, after_a_change("")),
        "Map, with its orders form": (MAP, player.page("map")),
        "Map, first look after a change": (MAP, after_a_change("map")),
        "Systems as a list": (MAP, player.page("systems")),
        "Armada": (PAGE, player.page("armada")),
        "Shipyard": (PAGE, shopper.page("armada")),
        "Upgrades on sale": (PAGE, shopper.page(f"shop?to={ship.id}")),
        "Refit": (PAGE, shopper.page(f"refit?fleet={armada.fleets[0].id}")),
        "Starting an armada": (PAGE, player.page("begin")),
        "Credits and CP": (PAGE, player.page("ledger")),
        "Characters": (PAGE, player.page("characters")),
        "Bonus cards": (PAGE, player.page("bonuses")),
        "Catalogue": (PAGE, player.page("catalogue")),
        "Force form": (PAGE, fighter.page(f"do?task={battle.id}&type=pick_force")),
        "Battle sheet": (PAGE, fighter.page(f"sheet?at={fought.system}")),
        "Report form": (PAGE, fighter.page(f"do?task={battle.id}&type=report")),
        "Desk, in the battle phase": (MAP, Seat(client, fighting, GAMESMASTER).page()),
        "Preview a report": (ACTION, lambda: fighter.form(battle.id, "report", report, "?preview")),
        "Seal orders": (ACTION, lambda: changer.form(orders, "orders", inputs)),
        "API: seal orders": (ACTION, lambda: changer.post(orders, sealed)),
        "API: buy an upgrade": (ACTION, buy),
    }
    return timed, changing, "map"
