from random import Random

import jsonschema
import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.every_ruleset.games import another_value, games, novel_saves, replay, seats_in, steps_of, whole_games
from warroom.club.corrections import Undo
from warroom.club.dice_choice import UseRealDice
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move, perform, preview
from warroom.club.powers import powers_of
from warroom.engine import saves
from warroom.engine.bots import BotStyle
from warroom.engine.dice import Dice
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.schema import schema
from warroom.engine.state import GAMESMASTER
from warroom.engine.view_builder import view_for
from warroom.formats.rulebooks import rulebook_of
from warroom.lab.bots import bot_for


def positions(ruleset, most=50):
    usual = [save for game in whole_games(ruleset) for save in game.saves.values()]
    return novel_saves(ruleset) + usual[:: len(usual) // most]


def test_campaigns_finish_and_between_them_use_every_action_and_ending(ruleset):
    played = games(ruleset)
    assert all(game.outcome and game.outcome.winners for game in played)
    assert {game.outcome.ending for game in played} == set(ruleset.lab.endings)
    assert {type(move.action) for game in played for move in game.moves} >= set(ruleset.actions)


@pytest.mark.rule("CO-2")
def test_defaults_alone_end_every_wait(ruleset):
    """Until the campaign ends, or nobody is awaited and every player is free to start something."""
    for save in positions(ruleset):
        campaign = saves.load(ruleset, save)
        if MoveOn not in powers_of(GAMESMASTER, view_for(ruleset, campaign, GAMESMASTER)):
            assert campaign.status in ("setup", "ended")
            continue
        for _ in range(500):
            if not (waiting := [task for task in ruleset.open_tasks(campaign) if task.waits]):
                break
            assert campaign.status == "setup" or all(task.default and task.if_silent and task.clock for task in waiting)
            perform(ruleset, campaign, Move(GAMESMASTER, None, MoveOn()), Dice("seed"))
            assert not {task.id for task in waiting} & {task.id for task in ruleset.open_tasks(campaign) if task.waits}
        assert not waiting
        free = {owner for task in ruleset.open_tasks(campaign) if task.offers for owner in task.owners}
        assert campaign.status == "ended" or free >= set(campaign.players)


def plain_offers(view, task):
    """The default, every action without fields, and every value of an action that is one choice."""
    if task.default:
        yield task.default
    for action in task.offers:
        fields = describe(action).parts
        if not fields:
            yield action()
        elif len(fields) == 1 and fields[0].choices:
            labels = action.choices(view, task.subject)[fields[0].choices].labels
            assert labels, f"{task.id} offers an empty choice"
            yield from map(action, labels)


def test_whatever_is_offered_is_accepted_and_fits_its_schema(ruleset):
    bot, tried = bot_for(ruleset, Random(1), BotStyle()), 0
    for save in positions(ruleset):
        campaign = saves.load(ruleset, save)
        for seat in seats_in(campaign):
            view = view_for(ruleset, campaign, seat)
            assert len({task.id for task in view.tasks}) == len(view.tasks)
            offers = [(task, action) for task in view.tasks for action in plain_offers(view, task)]
            offers += [(task, action) for task in view.tasks if (action := bot.answer(view, task))]
            for task, action in offers:
                sent = msgspec.json.decode(msgspec.json.encode(action))
                jsonschema.Draft202012Validator(schema(type(action), action.choices(view, task.subject))).validate(sent)
                perform(ruleset, saves.load(ruleset, save), Move(seat, task.id, read(type(action), sent)), Dice("seed"))
                tried += 1
            for power in powers_of(seat, view):
                if not describe(power).parts and power not in (Undo, UseRealDice):
                    perform(ruleset, saves.load(ruleset, save), Move(seat, None, power()), Dice("seed"))
    assert tried > 500


def values(field, choices):
    """Input in a field's declared shape, which the rules may or may not allow."""
    if field.choices:
        return st.sampled_from([*choices[field.choices].labels, "p1", "nothing"])
    return {
        "record": lambda: st.fixed_dictionaries({part.name: values(part, choices) for part in field.parts}),
        "list": lambda: st.lists(values(field.parts[0], choices), max_size=4),
        "option": lambda: st.sampled_from(field.options),
        "number": lambda: st.integers(0, 12) | st.integers(),
        "text": lambda: st.text(max_size=8),
        "flag": st.booleans,
    }[field.kind]()


@settings(max_examples=600, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_input_is_accepted_or_refused_in_a_sentence_that_changes_nothing(ruleset, data):
    save = novel_saves(ruleset)[data.draw(st.integers(0, len(novel_saves(ruleset)) - 1))]
    campaign = saves.load(ruleset, save)
    task = data.draw(st.sampled_from([task for task in ruleset.open_tasks(campaign) if task.offers]))
    action = data.draw(st.sampled_from(task.offers))
    raw = data.draw(values(describe(action), action.choices(view_for(ruleset, campaign, task.owners[0]), task.subject)))
    seat = data.draw(st.sampled_from([*task.owners * 12, *seats_in(campaign)]))
    try:
        perform(ruleset, campaign, Move(seat, task.id, read(action, raw)), Dice("seed"))
    except Refusal as refusal:
        sentence = refusal.sentence
    else:
        assert seat in task.owners
        assert saves.load(ruleset, saves.dump(ruleset, campaign)) == campaign
        return
    assert sentence.endswith(".")
    assert "`" not in sentence or "“" in sentence
    assert saves.dump(ruleset, campaign) == save


def test_a_campaign_saved_and_loaded_at_every_move_plays_the_same(ruleset):
    for game in whole_games(ruleset):
        for before, move, after in steps_of(game):
            campaign = saves.load(ruleset, before)
            perform(ruleset, campaign, move, Dice(game.seed))
            assert saves.dump(ruleset, campaign) == after


def test_replay_gives_the_same_state_and_no_roll_is_used_twice(ruleset):
    for game in whole_games(ruleset):
        replayed = replay(ruleset, "Test", game.settings, game.seed, game.moves)
        assert saves.dump(ruleset, replayed) == game.saves[len(game.moves) - 1]
        campaign, dice = saves.load(ruleset, game.saves[0]), Dice(game.seed)
        for move in game.moves[1:]:
            perform(ruleset, campaign, move, dice)
        assert len({roll.purpose for roll in dice.rolls}) == len(dice.rolls) > 0


def test_previews_roll_nothing_and_every_line_names_a_rule_in_the_book(ruleset):
    rules = set(rule_texts(ruleset, ruleset.settings()))
    for game in whole_games(ruleset):
        for before, move, _ in steps_of(game):
            previewed = preview(ruleset, saves.load(ruleset, before), move)
            assert not [term for line in previewed for working in line.workings for term in working.terms if term.dice]
            for logged in perform(ruleset, saves.load(ruleset, before), move, Dice(game.seed)).logged:
                assert logged.line.rule in (*rules, "")
                assert {term.rule for working in logged.line.workings for term in working.terms} <= rules


def rule_texts(ruleset, house_rules):
    return {rule.id: rule.text for chapter in rulebook_of(ruleset, house_rules).chapters for rule in chapter.rules}


def test_each_house_rule_shows_in_the_rule_that_it_names(ruleset):
    usual = ruleset.settings()
    for field in describe(ruleset.settings).parts:
        changed = rule_texts(ruleset, msgspec.structs.replace(usual, **{field.name: another_value(field)}))
        assert changed[field.rule] != rule_texts(ruleset, usual)[field.rule], field.name
