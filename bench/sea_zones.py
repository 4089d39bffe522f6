"""What is timed in Sea Zones."""

from itertools import cycle

from bench.seat import ACTION, PAGE, Seat
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER
from warroom.kit.damage import Damage, damage_inputs
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.encounter_records import REPORT
from warroom.storage.models import Record


def _three_encounters(stored):
    """p1 and p2 at the battle sheet, p3 and p4 picking forces, p5 and p6 at the report; the rest are free."""
    while stored.state().game.encounters:
        stored.play(Move(GAMESMASTER, None, MoveOn()))
    numbers = []
    for challenger, defender, step in (("p1", "p2", "battle"), ("p3", "p4", "force"), ("p5", "p6", "report")):
        for player in (challenger, defender):
            while not stored.state().game.fleets[player].fit:
                stored.play(stored.club.answer(stored.state(), stored.view(player).task(f"dockyard-{player}")))
        size = [size for size in Challenge.choices(stored.view(challenger), "")["sizes"].labels if size != "epic"][-1]
        stored.play(Move(challenger, f"challenge-{challenger}", Challenge(size, (defender,))))
        numbers.append(number := str(stored.state().game.encounters_made))
        while stored.state().game.encounters[number].step != step:
            task = next(task for task in stored.tasks() if task.waits and task.subject == number)
            stored.play(stored.club.answer(stored.state(), task))
    return numbers


def cases(client, build):
    """Gives the cases, the campaign that they change, and the address of the heaviest page for seat p2."""
    reading, changing = build(), build()
    (*_, report), (marked, *_) = _three_encounters(reading), _three_encounters(changing)
    fighter, picker, reporter, idler = (Seat(client, reading, seat) for seat in ("p2", "p3", "p5", "p7"))
    marker, model = Seat(client, changing, "p2"), next(iter(changing.state().game.encounters[marked].fielded()))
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
        "Battle sheet, first look after a tap": (PAGE, lambda: mark() and marker.page("encounter")()),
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
