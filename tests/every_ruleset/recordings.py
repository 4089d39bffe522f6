"""Bot campaigns as an earlier Warroom played them, to hold today's rules to the same rolls, positions and standings.

python -m tests.every_ruleset.recordings record FOLDER [--games N] [KEY ...]
python -m tests.every_ruleset.recordings check FOLDER [KEY ...]
python -m tests.every_ruleset.recordings freeze FOLDER [KEY ...]
"""

import argparse
import lzma
from pathlib import Path
from random import Random

import msgspec

from tests.every_ruleset.troubled import Troubled
from tests.rulesets.table import Journal
from warroom.club.moves import new_campaign
from warroom.engine import saves
from warroom.engine.state import GAMESMASTER, PLAY
from warroom.engine.view_builder import view_for
from warroom.history.dispatch import enact
from warroom.history.journal_format import decode_move
from warroom.lab.bot_club import BotClub
from warroom.rulesets import installed, ruleset_called


def facts_after(ruleset, campaign, rolls):
    """What must come out the same, besides the position."""
    table = ruleset.standings(view_for(ruleset, campaign, GAMESMASTER))
    tasks = ruleset.open_tasks(campaign)
    return {
        "rolls": [[roll.purpose, roll.sides, roll.face] for roll in rolls],
        "standings": [[row.player, row.place, [figure.total for figure in row.figures]] for row in table],
        "tasks": sorted(
            [task.id, task.waits, list(task.owners), sorted(o.tag() for o in task.offers)] for task in tasks
        ),
    }


def record(ruleset, number):
    """Every second campaign is troubled by corrections, absences and departures."""
    house_rules = (ruleset.settings(), *ruleset.lab.variants)
    settings = house_rules[number // 2 % len(house_rules)]
    played = Troubled(ruleset, f"recorded {number}", settings, most_mishaps=14 * (number % 2))
    played.play_out(players=(3, 4, 5, 2, 6)[number % 5])
    steps = []
    for entry in played.entries[1:]:
        facts = facts_after(ruleset, played.position(entry.number), entry.rolls)
        steps.append({"move": entry.move, "position": msgspec.Raw(played.saves[entry.number]), "facts": facts})
    return {"seeds": played.seeds[:8], "start": msgspec.Raw(played.saves[0]), "steps": steps}


def frozen_name(ruleset):
    """Names the save of today's stored format, by Warroom's number for it and the ruleset's."""
    return f"{ruleset.key}-{len(saves.UPGRADES) + 1}.{len(ruleset.upgrades) + 1}.json"


def freeze(ruleset):
    """Saves a bot campaign part-way through, with a report on its way."""
    campaign = new_campaign(ruleset, "Frozen", ruleset.settings(), "frozen")
    for _ in BotClub(ruleset, Random("frozen")).play_out(campaign, 4, "frozen"):
        has_report = getattr(campaign.game, "filings", True)
        if campaign.status == "running" and ruleset.lab.progress(campaign.game) >= 2 and has_report:
            return saves.dump(ruleset, campaign)
    raise SystemExit(f"{ruleset.title} ended before it could be saved part-way through.")


class RecordedStep(msgspec.Struct):
    move: msgspec.Raw
    position: msgspec.Raw
    facts: dict


class Recording(msgspec.Struct):
    seeds: list[str]
    start: msgspec.Raw
    steps: list[RecordedStep]


def read(path):
    return msgspec.json.decode(lzma.decompress(path.read_bytes()), type=Recording)


def first_difference(stored, replayed, path):
    """Names the smallest part in which two values that do not agree differ."""
    parts = {}
    if type(stored) is type(replayed) and isinstance(stored, msgspec.Struct):
        names = [name for name in stored.__struct_fields__ if name not in getattr(stored, "UNVERIFIED", ())]
        parts = {name: (getattr(stored, name), getattr(replayed, name)) for name in names}
    elif isinstance(stored, dict) and isinstance(replayed, dict) and list(stored) == list(replayed):
        parts = {key: (stored[key], replayed[key]) for key in stored}
    for name, pair in parts.items():
        if not saves.agree(*pair):
            return first_difference(*pair, f"{path}.{name}")
    return f"{path} was {stored!r:.400}, and is now {replayed!r:.400}"


def check(ruleset, recording):
    campaign = saves.load(ruleset, bytes(recording.start))
    journal = Journal(ruleset, campaign)
    for number, recorded in enumerate(recording.steps, 1):
        move = decode_move(ruleset, bytes(recorded.move))
        where = f"Step {number}, {move.action.tag()} for {move.task}"
        context = enact(ruleset, campaign, move, recording.seeds, journal)
        journal.add(move, context)
        stored = saves.load(ruleset, bytes(recorded.position))
        replayed = journal.position(number)
        for name in PLAY:
            pair = (getattr(stored, name), getattr(replayed, name))
            assert saves.agree(*pair), f"{where}: {first_difference(*pair, name)}"
        for name, found in facts_after(ruleset, replayed, context.dice.rolls).items():
            assert found == recorded.facts[name], f"{where}: the {name} were {recorded.facts[name]}, and are {found}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["record", "check", "freeze"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("keys", nargs="*")
    parser.add_argument("--games", type=int, default=2)
    options = parser.parse_intermixed_args()
    for key in options.keys or installed():
        ruleset = ruleset_called(key)
        if options.job == "record":
            for number in range(options.games):
                packed = lzma.compress(msgspec.json.encode(record(ruleset, number)), preset=3)
                (options.folder / f"{key}-{number}.json.xz").write_bytes(packed)
        elif options.job == "freeze":
            (options.folder / frozen_name(ruleset)).write_bytes(freeze(ruleset))
        else:
            for path in sorted(options.folder.glob(f"{key}-*.json.xz")):
                print(path.name, flush=True)
                check(ruleset, read(path))


if __name__ == "__main__":
    main()
