"""Every input that is declared: text stays text wherever it is shown, and each has a limit that holds."""

import re
from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.every_ruleset.games import games
from tests.stored import Stored
from warroom.club.moves import Move
from warroom.club.powers import POWERS
from warroom.club.submission import Submission
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.lab.bot_club import BotClub, join_moves

# It would open a tag, or leave an attribute in either kind of quotes.
MARKUP = "<z>\"z='z="
ESCAPED = "&lt;z&gt;"
_LOOSE = re.compile("""<z>|["']z=""")
ELSEWHERE = ("chronicle", "chronicle?at=1", "keepsake", "screen", "night", "notices", "journal", "values?words=name")
ELSEWHERE += tuple(f"print?what={what}" for what in ("rosters", "battles", "briefings", "orders", "wall-map"))
CLERICAL = (
    {"type": "announce", "text": ""},
    {"type": "tell", "title": "", "paragraphs": [""]},
    {"type": "invite_deputy", "name": "Dee"},
    {"type": "change_rules", "settings": {"step_hours": 99}, "reason": ""},
)


def marked(field, value, only=None):
    """With markup in each text that is typed and not chosen, or just in those of one name."""
    if field.kind == "record" and value:
        return value | {
            p.name: marked(p, value[p.name], None if p.name == only else only) for p in field.parts if p.name in value
        }
    if field.kind == "list" and value:
        return [marked(field.parts[0], each, only) for each in value]
    is_free = field.kind == "text" and not field.choices and (field.most or 0) >= 20 and only is None
    return value[: field.most - len(MARKUP)] + MARKUP if is_free and value is not None else value


def fields_of(field):
    yield field
    for part in field.parts:
        yield from fields_of(part)


def play_marked(stored, move):
    """Some texts are ids, and are refused with markup. Then the others get it alone."""
    record, sent = describe(type(move.action)), msgspec.to_builtins(move.action)
    for name in {field.name for field in fields_of(record) if field.name}:
        attempt = marked(record, sent, name)
        if attempt != sent and MARKUP * 2 not in str(attempt).replace("\\", ""):
            with suppress(Refusal):
                stored.person(move.seat).session.preview(Submission(move.task, sent["type"], attempt))
                sent = attempt
    stored.play(Move(move.seat, move.task, read(type(move.action), sent)))


@pytest.mark.django_db
def test_markup_in_every_text_stays_text_on_every_page(ruleset):
    lasting = ruleset.lab.settings_to_outlast(2) or ruleset.settings()
    settings = read(ruleset.settings, marked(describe(ruleset.settings), msgspec.to_builtins(lasting)))
    stored, club = Stored.after(ruleset, [], settings=settings, name=MARKUP), BotClub(ruleset, Random(1), cautious=True)
    pages, seen = [], set()
    for move in join_moves(3):
        play_marked(stored, move)
    while (campaign := stored.state()).status == "setup" or ruleset.lab.progress(campaign.game) < 2:
        move = club.next_move(campaign)
        if (stage := (campaign.game.phase, type(move.action))) not in seen:
            seen.add(stage)
            pages += stored.person(move.seat).crawl(most=8).values()
        play_marked(stored, move)
    master = stored.person(GAMESMASTER)
    for action in CLERICAL:
        declared = next(power for power in POWERS if power.tag() == action["type"])
        assert master.post(None, marked(describe(declared), action)).status_code == 200
    for person in (master, stored.person("p1")):
        pages += [*person.crawl(most=30).values(), *map(person.page, ELSEWHERE), person.browser.get("/")]
    assert [found for page in pages for found in _LOOSE.findall(page.text)] == []
    assert sum(ESCAPED in page.text for page in pages) > 0.9 * len(pages)


def past_its_limit(field, value):
    """Copies of `value` in which one thing is just too long or too large."""
    if field.most is not None and field.kind in ("text", "number"):
        yield field, "x" * (field.most + 1) if field.kind == "text" else field.most + 1
    elif field.kind == "list" and value:
        yield from [(field, [value[0]] * (field.most + 1))] if field.most else ()
        yield from ((each, [spoilt, *value[1:]]) for each, spoilt in past_its_limit(field.parts[0], value[0]))
    elif field.kind == "record" and value:
        for part in field.parts:
            yield from (
                (each, value | {part.name: spoilt}) for each, spoilt in past_its_limit(part, value.get(part.name))
            )


def test_just_past_each_declared_limit_is_a_sentence_that_names_it(ruleset):
    actions = {type(move.action): move.action for game in games(ruleset) for move in game.moves}
    tried = 0
    for example in (*actions.values(), ruleset.settings()):
        for field, spoilt in past_its_limit(describe(type(example)), msgspec.json.decode(msgspec.json.encode(example))):
            with pytest.raises(Refusal, match=f"{field.most:,}"):
                read(type(example), spoilt)
            tried += 1
    assert tried > 5
