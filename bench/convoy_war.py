"""What is timed in Convoy War."""

from random import Random

from bench.visitors import ACTION, PAGE, Seat
from warroom.engine.bots import BotStyle
from warroom.kit.damage import damage_inputs
from warroom.lab.bots import bot_for
from warroom.rulesets.convoy_war import RULESET
from warroom.rulesets.convoy_war.ui import pages


def cases(client, new_clone):
    """Gives the cases, the campaign that they change, and the address of the heaviest page for seat p2."""
    ordering = new_clone()
    fighting = new_clone()
    changing = new_clone()
    fighting.play_until(lambda game: game.phase == "battles")
    player = Seat(client, ordering, "p2")
    orders_form = f"do?task={ordering.view('p2').tasks[0].id}&type=give_orders"
    battle = next(task for task in fighting.tasks() if task.kind == "battle")
    fighter = Seat(client, fighting, battle.owners[0])
    bot = bot_for(RULESET, Random(1), BotStyle(cautious=True))
    report = damage_inputs(bot.answer(fighting.view(battle.owners[0]), battle).fielded)
    changer = Seat(client, changing, "p2")
    task = changing.view("p2").tasks[0]
    orders = changing.club.answer(changing.state(), task).action
    order_inputs = pages.order_inputs(changing.view("p2"))

    def now_after_a_change():
        changer.post(task.id, orders)
        return changer.page()()

    timed = {
        "Now, in the orders step": (PAGE, player.page()),
        "Now, in the battles step": (PAGE, fighter.page()),
        "Now, first look after a change": (PAGE, now_after_a_change),
        "Orders form": (PAGE, player.page(orders_form)),
        "Report form": (PAGE, fighter.page(f"do?task={battle.id}&type=report")),
        "Roster": (PAGE, player.page("fleet")),
        "An earlier roster": (PAGE, player.page("fleet?player=p1&turn=2")),
        "Desk, in the battles step": (PAGE, Seat(client, fighting, "gamesmaster").page()),
        "Preview a report": (ACTION, lambda: fighter.form(battle.id, "report", report, "?preview")),
        "Seal orders": (ACTION, lambda: changer.form(task.id, "give_orders", order_inputs)),
        "API: seal orders": (ACTION, lambda: changer.post(task.id, orders)),
    }
    return timed, changing, orders_form
