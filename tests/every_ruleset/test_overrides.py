"""In every ruleset a gamesmaster can override any number, and add a ship or a unit."""

from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from tests.every_ruleset.troubled import Troubled
from warroom.club.corrections import Amend, Change
from warroom.club.game_values import Values
from warroom.club.moves import Move, perform
from warroom.club.overrides import AddToForce, Override
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.fields import describe
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.engine.view_builder import view_for
from warroom.kit.ledger import LEDGER, Entry, Ledger
from warroom.lab.bot_club import join_moves

FROZEN = Path(__file__).parent / "frozen"


def under_way(ruleset):
    """Gives a campaign that bots have played for a turn. Options are on, since some rosters need them."""
    settings = ruleset.lab.variants[0] if ruleset.lab.variants else None
    played = Troubled(ruleset, "overrides", settings, most_mishaps=0)
    for move in join_moves(3):
        played.make(move)
    while played.campaign.status == "setup" or ruleset.lab.progress(played.campaign.game) < 1:
        played.make(played.next_move())
    return played


@pytest.mark.rule("CO-6")
def test_changing_a_number_is_never_taken_for_changing_nothing(ruleset):
    played = under_way(ruleset)
    values = Values(played.campaign, ruleset.interface.glossary)
    numbers = (each for each in values.singles(values.root) if type(each.held) is int)
    one_of_each_field = {each.path[-1]: each.path for each in numbers if not each.is_entry}
    for path in one_of_each_field.values():
        target = values.at(path)
        refused = ""
        try:
            played.command(Override(target.path, "Agreed", value=str(target.held + 1)))
        except Refusal as refusal:
            refused = refusal.sentence
        assert "already" not in refused, target.name
        assert refused or values.at(path).held == target.held + 1


def filled_in(field, choices, random):
    """Gives a value for the field of a form, leaving out what may be left out."""
    if field.choices:
        return random.choice(list(choices[field.choices].labels))
    if field.kind == "record":
        return {part.name: filled_in(part, choices, random) for part in field.parts if part.required}
    if field.kind == "option":
        return field.options[0]
    return "Latecomer" if field.kind == "text" else field.least


def add_something(played, addition):
    """Tries choices until some fit together, as a player and one of their own fleets do."""
    view = view_for(played.ruleset, played.campaign, GAMESMASTER)
    for _ in range(200):
        inputs = filled_in(describe(addition), addition.choices(view, ""), played.random)
        with suppress(Refusal):
            return played.command(AddToForce({"type": addition.tag(), **inputs}, "A prize"))
    pytest.fail(f"“{addition.label}” was always refused.")


def roster(played):
    return played.ruleset.roster_rows(view_for(played.ruleset, played.campaign, GAMESMASTER))


@pytest.mark.rule("CO-6")
def test_a_ship_or_a_unit_can_be_added_for_nothing_and_play_goes_on(ruleset):
    played = under_way(ruleset)
    additions = ruleset.interface.glossary.additions
    assert additions or not roster(played)
    for addition in additions:
        before = roster(played)
        accounts = msgspec.to_builtins(getattr(played.campaign.game, "accounts", {}))
        add_something(played, addition)
        assert len(roster(played)) == len(before) + 1
        assert msgspec.to_builtins(getattr(played.campaign.game, "accounts", {})) == accounts
    played.play_out(players=0)


@pytest.mark.rule("CO-6")
def test_an_addition_stays_when_an_earlier_one_is_struck_out(ruleset):
    for addition in ruleset.interface.glossary.additions:
        played = under_way(ruleset)
        before = len(roster(played))
        add_something(played, addition)
        first = played.last
        add_something(played, addition)
        played.command(Amend((Change(first, "drop"),), "Only one was won"))
        assert len(roster(played)) == before + 1


@pytest.mark.rule("CO-6")
def test_a_balance_can_be_overridden_as_the_first_move_after_an_upgrade(ruleset):
    if not any(isinstance(part, Ledger) for part in ruleset.parts):
        pytest.skip("This ruleset has no currency.")
    campaign = saves.load(ruleset, (FROZEN / f"{ruleset.key}-1.1.json").read_bytes())
    player, account = next(iter(view_for(ruleset, campaign, GAMESMASTER, sees_all=True).game.accounts.items()))
    currency, balance = next(iter(account.balances.items()))
    override = Override(("accounts", player, "balances", currency), "Agreed", value=str(balance + 2))
    context = perform(ruleset, campaign, Move(GAMESMASTER, None, override), Dice("seed"))
    lines = [msgspec.json.decode(record.data, type=Entry) for record in context.records if record.kind == LEDGER]
    assert [(line.amounts, line.balances[currency]) for line in lines] == [({currency: 2}, balance + 2)]
