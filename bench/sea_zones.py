"""What is timed in Sea Zones."""

from itertools import cycle

from bench.visitors import ACTION, PAGE, Seat
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER
from warroom.kit.damage import Damage, damage_inputs
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.encounter_records import REPORT
from warroom.storage.models import Record


def _three_encounters(stored):
    """Brings p1 and p2 to the battle sheet, p3 and p4 to their forces, and p5 and p6 to the report."""
    while stored.state().game.encounters:
        stored.play(Move(GAMESMASTER, None, MoveOn()))
    numbers_by_step = {}
    for challenger, defender, step in (("p1", "p2", "battle"), ("p3", "p4", "force"), ("p5", "p6", "report")):
        for player in (challenger, defender):
            while not stored.state().game.fleets[player].fit:
                stored.play(stored.club.answer(stored.state(), stored.view(player).task(f"dockyard-{player}")))
        size = [size for size in Challenge.choices(stored.view(challenger), "")["sizes"].labels if size != "epic"][-1]
        stored.play(Move(challenger, f"challenge-{challenger}", Challenge(size, (defender,))))
        number = str(stored.state().game.encounters_made)
        numbers_by_step[step] = number
        while stored.state().game.encounters[number].step != step:
            task = next(task for task in stored.tasks() if task.waits and task.subject == number)
            stored.play(stored.club.answer(stored.state(), task))
    return numbers_by_step


def cases(client, new_clone):
    """Gives the cases, the campaign that they change, and the address of the heaviest page for seat p2."""
    reading = new_clone()
    changing = new_clone()
    report = _three_encounters(reading)["report"]
    marked = _three_encounters(changing)["battle"]
    fighter, picker, reporter, idler = (Seat(client, reading, seat) for seat in ("p2", "p3", "p5", "p7"))
    marker = Seat(client, changing, "p2")
    model = next(iter(changing.state().game.encounters[marked].fielded()))
    finished = Record.objects.filter(campaign=reading.id, kind=REPORT).latest("number").number
    losses = damage_inputs([Damage(each, 1) for each in reading.state().game.encounters[report].fielded()])
    damage = cycle((0, 1))

    def mark():
        return marker.form(f"sheet-{marked}", "mark", {"mark": f"{model} {next(damage)}"}, "?stay")

    timed = {
        "Now": (PAGE, fighter.page()),
        "Board": (PAGE, idler.page("board")),
        "Encounter: picking a force": (PAGE, picker.page("encounter")),
        "Encounter: battle sheet": (PAGE, fighter.page("encounter")),
        "Battle sheet, first look after a tap": (PAGE, marker.page_after(mark, "encounter")),
        "Encounter: report form": (PAGE, reporter.page("encounter")),
        "Encounter: finished": (PAGE, fighter.page(f"encounter?id={finished}")),
        "Dockyard": (PAGE, idler.page("dockyard")),
        "A ship's record": (PAGE, fighter.page(f"ship?id={model}")),
        "Ledger": (PAGE, idler.page("ledger")),
        "Desk": (PAGE, Seat(client, reading, GAMESMASTER).page()),
        "Preview a report": (ACTION, lambda: reporter.form(f"report-{report}-p5", "report", losses, "?preview")),
        "Tap the battle sheet": (ACTION, mark),
        "API: mark damage": (ACTION, lambda: marker.post(f"sheet-{marked}", Mark(model, next(damage)))),
    }
    return timed, changing, "encounter"
