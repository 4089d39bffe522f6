"""What is timed in Galaxy."""

from bench.visitors import ACTION, MAP, PAGE, Seat
from warroom.engine.state import GAMESMASTER
from warroom.rulesets.galaxy.rules.orders import Move


def cases(client, new_clone):
    """Gives the cases, the campaign that they change, and the address of the heaviest page for seat p2."""
    moving = new_clone()
    fighting = new_clone()
    buying = new_clone()
    changing = new_clone()
    fighting.play_until(lambda game: any(GAMESMASTER not in battle.parties for battle in game.battles.values()))
    buying.play_until(lambda game: game.phase == "purchases")
    fighter = next(battle.parties[0] for battle in fighting.state().game.battles.values())
    player = Seat(client, moving, "p2")
    changer = Seat(client, changing, "p2")
    master = Seat(client, moving, GAMESMASTER)
    game = changing.state().game
    fleet = game.fleets["p2"]
    task = f"move-{game.turn}-p2"
    path = () if fleet.misses_move else game.chart.neighbours[fleet.location][:1]
    inputs = {"path": " ".join(path), "invade": "yes"}

    def after_a_change(address):
        return changer.page_after(lambda: changer.post(task, Move(path)), address)

    timed = {
        "Now, in the movement step": (PAGE, player.page()),
        "Now, with a battle": (PAGE, Seat(client, fighting, fighter).page()),
        "Now, first look after a change": (PAGE, after_a_change("")),
        "Map, with its orders form": (MAP, player.page("map")),
        "Map, first look after a change": (MAP, after_a_change("map")),
        "Master map": (MAP, master.page("map")),
        "Common Knowledge Map": (MAP, player.page("news")),
        "Map as a list": (MAP, player.page("locations")),
        "Empire": (PAGE, player.page("empire")),
        "Purchases form": (
            PAGE,
            Seat(client, buying, "p2").page(f"do?task=buy-{buying.view('p2').turn}-p2&type=purchase"),
        ),
        "Diary": (PAGE, master.page("empire")),
        "Desk, in the conflicts step": (MAP, Seat(client, fighting, GAMESMASTER).page()),
        "Preview a path": (ACTION, lambda: changer.form(task, "move", inputs, "?preview")),
        "Seal orders": (ACTION, lambda: changer.form(task, "move", inputs)),
        "API: seal orders": (ACTION, lambda: changer.post(task, Move(path))),
    }
    return timed, changing, "map"
